-- verdicts: fails, unknown
--
-- Only the last member is defined, and `exists` comes to another first.

type Node: scalarset(3);
var ready: array [Node] of boolean; x: boolean;
startstate var last: Node; begin for n: Node do last := n end; ready[last] := true; x := false end;
rule exists n: Node do ready[n] end ==> x := !x end;
