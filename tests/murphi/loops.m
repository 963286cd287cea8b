-- verdicts: holds, holds, holds
-- states: 6
--
-- Steps that are known only at run time, a loop with no rounds, and `while`.

var n: 0..5; sum, down, halvings: 0..99;
procedure tally(); var left: 0..5; begin
  sum := 0; down := 0; halvings := 0; left := n;
  for i := 1 to n do sum := sum + i end;
  for i := n to 0 by -2 do down := down + 1 end;
  while left > 0 do left := left / 2; halvings := halvings + 1 end;
end;
startstate n := 0; tally() end;
rule n := (n + 1) % 6; tally() end;
invariant 2 * sum = n * (n + 1) & down = n / 2 + 1 & n < 1 << halvings;
