// verdicts: holds, holds, fails
// `X` counts every step, even a private one.

byte x;
active proctype P() { byte own; own = 1; own = 2; x = 1 }
ltl third { X X X (x == 1) }
ltl second { X X (x == 1) }
