-- verdicts: holds, holds
-- states: 10
--
-- Two bits go into the inner multiset in either order, which makes 3 different elements.

type Bag: multiset [2] of boolean;
var m: multiset [2] of Bag;
startstate clear m end;
ruleset a: boolean; b: boolean do
  rule MultisetCount(i: m, true) < 2 ==> var bag: Bag; begin
    MultisetAdd(a, bag); MultisetAdd(b, bag); MultisetAdd(bag, m)
  end
end;
rule MultisetRemovePred(i: m, MultisetCount(j: m, true) = 2) end;
