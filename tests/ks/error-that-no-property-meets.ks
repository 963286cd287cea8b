// verdicts: fails
// warning: run-time error
var x : 0..9 = 0
init a
a -> a do x := x + 1
check G x < 1
