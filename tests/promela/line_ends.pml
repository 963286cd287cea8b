// verdicts: holds
// The end of a line ends a statement, but not within brackets.

byte x, y
chan c = [1] of { byte }
active proctype P() {
  x = 3
  -1
  y = (x
       - 1)
  x
  !false
  c!y
  (x == 3)
  atomic { c?x } y++
  assert(x == 2 && y == 3)
}
