// verdicts: holds
// `timeout` is true only when nothing else can happen, even the end of a process.

byte n;
active proctype Watch() { timeout -> assert(n == 3 && _nr_pr == 1) }
active proctype Count() { do :: n < 3 -> n++ :: else -> break od }
