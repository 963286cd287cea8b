-- verdicts: holds, holds, holds
--
-- In CMurphi a parameter follows the variable that was passed.

var n: 0..1; seen: 0..1; unused: multiset [1] of boolean;
procedure bump(given: 0..1); begin n := 1; seen := given end;
startstate n := 0; bump(n) end;
rule n := 1 - n end;
invariant seen = 1;
