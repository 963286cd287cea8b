-- options: --property 'rounds <= 1' --property 'holder != Node_2' --property 'F G rounds = 1'
-- options: --property 'AG EF holder = Node_3' --property 'G F holder = Node_1'
-- options: --property 'G @pass' --property 'F @pass(Node_1)'
-- verdicts: holds, fails, holds, holds, fails, holds, fails
--
-- A bare condition is an invariant, and a property may name members and rules.

type Node: scalarset(3);
var holder: Node; rounds: 0..1;
ruleset n: Node do
  startstate holder := n; rounds := 0 end;
  rule "pass" holder != n ==> holder := n; rounds := 1 end;
end;
