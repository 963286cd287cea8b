// verdicts: holds
// C's operators and precedence, characters, and the conditional expression.

byte x = 5;
init {
  x++;
  assert(1 + x * 2 == 13 && -x / 4 == -1 && -x % 4 == -2 && (x << 2 | 1) == 25 && (~x & 7) == 1);
  assert((x ^ 3) == 5 && x >> 1 == 3 && !!x == 1 && (x > 5 -> 'a' : '\n') == 97 && '"' == 34)
}
