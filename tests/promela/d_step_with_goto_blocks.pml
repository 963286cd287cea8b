// verdicts: fails
// The same, where the `d_step` has a `goto`.

byte x;
active proctype P() { d_step { x = 1; goto wait; x = 2; wait: x == 2 } }
active proctype Q() { do :: x = 2 :: x = 1 od }
