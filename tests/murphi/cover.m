-- options: --keep-going
-- verdicts: holds, holds, holds, fails, holds, fails
--
-- Statements and properties, in the order of the file. In a ruleset one instance is enough.

var n: 0..3;
startstate n := 0 end;
rule n := 1 - n; cover n = 1; cover n = 2 end;
ruleset i: 1..3 do cover n = i end;
cover n = 3;
