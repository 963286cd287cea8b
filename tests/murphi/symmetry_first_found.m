-- options: --keep-going
-- verdicts: holds, holds, holds
-- warning: the symmetry of `Node` is not used
--
-- The function returns the first member, which the start state did not mark.

type Node: scalarset(3);
var marked: Node; x: boolean;
function first(): Node; begin for n: Node do return n end end;
startstate for n: Node do marked := n end; x := false end;
rule x := !x end;
invariant first() != marked;
