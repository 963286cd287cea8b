-- verdicts: holds, holds, holds
--
-- In Rumur a parameter is a copy.

var n: 0..1; seen: 0..1;
procedure bump(given: 0..1); begin n := 1; seen := given end;
startstate n := 0; bump(n) end;
rule n := 1 - n end;
invariant seen = 0;
