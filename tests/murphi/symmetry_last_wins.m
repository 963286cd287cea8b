-- options: --keep-going
-- verdicts: holds, holds, fails
-- warning: the symmetry of `Node` is not used
--
-- The loop picks the last member.

type Node: scalarset(3);
var marked, picked: Node;
startstate for n: Node do marked := n end; picked := marked end;
ruleset n: Node do rule marked := n end end;
rule for n: Node do picked := n end end;
rule for n: Node do if n != marked then picked := n end end end;
invariant marked = picked;
