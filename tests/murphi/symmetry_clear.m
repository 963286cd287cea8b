-- verdicts: holds, holds, holds
-- warning: the symmetry of `Node` is not used
--
-- `clear` always picks the first member, and the start state marks the last.

type Node: scalarset(3);
var marked, picked: Node;
startstate for n: Node do marked := n end end;
rule clear picked end;
rule undefine picked end;
invariant isundefined(picked) | picked != marked;
