// verdicts: holds, holds
// `provided` guards every step of its process.

byte turn, n;
active proctype A() provided (turn == 0) { end: do :: n++; turn = 1 od }
active proctype B() provided (turn == 1) { end: do :: n--; turn = 0 od }
ltl alternate { [] (n <= 1) }
