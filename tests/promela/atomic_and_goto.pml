// verdicts: holds, holds, fails
// A jump into the middle of an atomic sequence keeps atomicity. One to its start does not.

byte x, y;
active proctype P() {
  atomic { x = 1; goto middle };
  atomic { skip; middle: x = 0; y = 1; goto start };
start:
  atomic { y = 0 }
}
ltl kept { [] (x == 0) }
ltl lost { [] (y == 0) }
