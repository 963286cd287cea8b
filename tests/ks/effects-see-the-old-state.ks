// verdicts: holds, holds
// states: 2
var x : 0..1 = 0
var y : 0..1 = 1
system Copy(to, from) { init s; s -tick-> s when x != y do to := from }
system Swap = Copy(x, y) * Copy(y, x)
check G (x != y && @tick)
check G F x = 1
