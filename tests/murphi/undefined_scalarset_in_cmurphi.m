-- verdicts: holds, holds
-- states: 2
--
-- Only CMurphi reads this model, and there an undefined scalarset can be compared.

type Node: scalarset(2);
var owner: Node; x: boolean;
startstate x := false; owner := UNDEFINED end;
ruleset n: Node do rule owner != n ==> x := !x end end;
