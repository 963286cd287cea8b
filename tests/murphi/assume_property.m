-- verdicts: holds, holds
-- states: 2
--
-- A step to a state that is assumed away is dropped, but its source is no deadlock.

var n: 0..3;
startstate n := 0 end;
rule n < 3 ==> n := n + 1 end;
ruleset bad: 2..3 do assume n != bad end;
