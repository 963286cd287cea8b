// verdicts: holds, holds, fails
// A claim does not see inside `atomic`, unless the sequence blocks.

byte x, y;
bool go;
active proctype P() { atomic { x = 1; x = 0 }; atomic { y = 1; go; y = 0 } }
active proctype Q() { go = true }
ltl unseen { [] (x == 0) }
ltl blocked { [] (y == 0) }
