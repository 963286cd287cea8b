// refused: 5 takes 2 values, but gets 1
// Too few arguments.

proctype P(byte a, b) { skip }
init { run P(1) }
