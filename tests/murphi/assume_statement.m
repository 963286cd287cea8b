-- options: --keep-going
-- verdicts: holds, fails
-- states: 2
--
-- A step that meets a false assumption does not exist.

var n: 0..3;
startstate n := 0 end;
rule n < 3 ==> n := n + 1; assume n < 2 end;
