-- options: --keep-going
-- verdicts: holds, holds, fails
-- states: 100
--
-- Too many instances to write out.

var n: 0..99;
startstate n := 0 end;
ruleset a: 0..99; b: 0..99 do rule n = a & b = (a + 1) % 100 ==> n := b end end;
invariant n != 77;
