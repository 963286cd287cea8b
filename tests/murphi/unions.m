-- verdicts: holds, holds, holds
-- states: 5
--
-- Values move between unions whose parts come in different orders.

type Home: enum {Hub}; Node: scalarset(2); Far: enum {Moon, Mars};
     Near: union {Home, Node}; Any: union {Node, Far, Home};
var near: Near; any: Any; seen: array [Any] of boolean;
startstate near := Hub; any := near; clear seen end;
ruleset a: Any do rule any := a; near := Hub; if !ismember(a, Far) then near := a end end end;
invariant (near = any) != ismember(any, Far) & !seen[near];
