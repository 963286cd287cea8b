// verdicts: holds, fails
// options: --non-progress
// A loop that passes no progress label.

byte x;
active proctype P() { do :: x = 1; progress: x = 0 :: x = 2 od }
