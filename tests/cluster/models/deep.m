-- The recursion outgrows the first guess at its depth, and the new protocol has the same cells.
var n, sum : 0 .. 30; idle : 0 .. 99;
function count(k : 0 .. 30) : 0 .. 30;
begin if k = 0 then return 0; else return count(k - 1) + 1; end; end;
startstate begin n := 0; sum := 0; idle := 0; end;
rule "on" n < 30 & idle = 0 ==> begin n := n + 1; sum := count(n); end;
rule "off" begin idle := (idle + 1) % 99 + 1; end;
invariant "small" sum < 25;
