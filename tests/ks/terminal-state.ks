// verdicts: holds, holds, fails
// warning: can reach a terminal state
init a
a -go-> b {p}
check F G p
check AX AX deadlock
check G F @go
