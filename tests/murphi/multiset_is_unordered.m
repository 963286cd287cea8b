-- verdicts: holds, holds
-- states: 10
--
-- There are 10 multisets of up to 3 bits.

var m: multiset [3] of 0..1;
startstate undefine m end;
ruleset b: 0..1 do rule MultisetCount(i: m, true) < 3 ==> MultisetAdd(b, m) end end;
choose i: m do rule MultisetRemove(i, m) end end;
