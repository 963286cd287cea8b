// verdicts: holds
// Each type wraps around, and an array of bits holds bytes.

byte b = 255; short s = 32767; unsigned u : 3 = 7; bit t = 1; bit bits[2];
init {
  b++; s++; u++; t++; bits[1] = 258;
  assert(b == 0 && s == -32768 && u == 0 && t == 0 && bits[1] == 2);
  b = -1; s = 65535; u = -2;
  assert(b == 255 && s == -1 && u == 6)
}
