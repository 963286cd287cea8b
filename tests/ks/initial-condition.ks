// verdicts: holds, fails, holds
// states: 8
var x, y : 0..3
var a[40] : bool
init s, t
s, t -> s
initially x + y = 3 && forall i in 0..39: !a[i]
initially y != 0 && 6 / y > 0 || x = 3
check G (x + y = 3)
check x < 3
check X s
