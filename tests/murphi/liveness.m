-- options: --keep-going
-- verdicts: holds, holds, fails, holds, holds
--
-- Each instance is a property of its own.

var n: 0..3;
startstate n := 0 end;
rule n := n % 2 + 1 end;
ruleset i: 0..2 do liveness n = i end;
