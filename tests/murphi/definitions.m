-- options: -D Size=4 -D Start=1
-- verdicts: holds, holds
-- states: 5
--
-- `-D` sets a constant, or supplies one.

const Size: 2;
var n: 0..Size;
startstate n := Start end;
rule n := (n + 1) % (Size + 1) end;
