-- verdicts: holds, holds
--
-- Only the first member is defined, and `exists` never looks further.

type Node: scalarset(3);
var ready: array [Node] of boolean; x: boolean;
startstate var first: Node; begin clear first; ready[first] := true; x := false end;
rule exists n: Node do ready[n] end ==> x := !x end;
