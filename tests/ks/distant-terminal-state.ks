// verdicts: holds
// warning: can reach a terminal state
var n : 0..600000 = 0
init s
s -> s when n < 600000 do n := n + 1
check F G n = 600000
