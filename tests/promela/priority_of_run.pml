// verdicts: holds
// The priority of a proctype is only for its active processes.

proctype P(byte expected) priority 5 { assert(_priority == expected) }
init { run P(1); run P(3) priority 3 }
