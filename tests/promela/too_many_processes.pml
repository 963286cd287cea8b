// verdicts: fails
// A 256th process is an error.

proctype Idle() { end: false }
init { end: do :: run Idle() od }
