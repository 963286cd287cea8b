-- verdicts: fails, unknown
--
-- Rumur reads this model, and there an undefined scalarset cannot be compared.

type Node: scalarset(2);
var owner: Node; x: boolean;
startstate x := false end;
ruleset n: Node do rule owner != n ==> x := !x end end;
