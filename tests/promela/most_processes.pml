// verdicts: holds
// 255 are not.

proctype Idle() { end: false }
init { byte i; atomic { for (i : 1 .. 254) { run Idle() } }; assert(_nr_pr == 255) }
