-- options: --timeout 60
-- verdicts: holds, holds, holds
--
-- Without symmetry there are more than 2^40 states. Each loop is one whose rounds commute.

type Node: scalarset(40);
var on: array [Node] of boolean; count: 0..40; woken: multiset [40] of Node;
function any_on(): boolean; begin for n: Node do if on[n] then return true end end; return false end;
procedure wake(n: Node); begin
  assert MultisetCount(i: woken, true) < 40;
  MultisetAdd(n, woken)
end;
startstate for n: Node do on[n] := false end; count := 0; undefine woken end;
ruleset n: Node do
  rule
    on[n] := !on[n]; count := 0; undefine woken;
    for m: Node do if on[m] then count := count + 1; wake(m) end end
  end
end;
invariant any_on() = (count > 0) & count = MultisetCount(i: woken, true);
