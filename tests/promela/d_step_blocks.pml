// verdicts: fails
// It is an error for a `d_step` to block once it has begun.

byte x;
active proctype P() { end: d_step { x++; x == 2 } }
active proctype Q() { x > 0 -> x++ }
