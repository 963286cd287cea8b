-- verdicts: holds, holds, holds
-- states: 4
--
-- A rule that leaves early does not write its copy back, but has read from it.

type State: record n: 0..2; spare: boolean end;
var s: State; last: 0..2;
startstate s.n := 0; s.spare := true; last := 0 end;
rule var next: State; begin
  next := s;
  if s.n != 0 then last := next.n; next.n := 0; return end;
  next.n := 2;
  s := next;
end;
rule last = 2 ==> s.n := 0 end;
rule s.n = 0 & last = 2 ==> last := 0 end;
invariant s.spare;
