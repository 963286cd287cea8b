-- verdicts: holds, holds, holds
-- states: 41
--
-- It goes deeper than the first guess, and passes a local by reference.

var n: 0..40;
function depth(k: 0..40): 0..40; begin if k = 0 then return 0 end; return depth(k - 1) + 1 end;
procedure count(k: 0..40; var total: 0..40); var below: 0..40; begin
  if k = 0 then total := 0 else count(k - 1, below); total := below + 1 end
end;
startstate n := 0 end;
rule var total: 0..40; begin count(n, total); n := (total + 1) % 41 end;
invariant depth(n) = n;
