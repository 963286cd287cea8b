// verdicts: error
var x : 0..2 = 0
system Set(v) { init s; s -go-> s do x := v }
system Both = Set(1) || Set(2)
check G x < 3
