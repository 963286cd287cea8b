// verdicts: holds
// Sums and products wrap at 32 bits.

int big = 2147483647, small = -2147483648, seed = 123456789;
init {
  big++; small--; seed = seed * 1103515245 + 12345;
  assert(big == -2147483648 && small == 2147483647 && seed == 231794730);
  seed = seed * -77777;
  assert(seed == 1973993398)
}
