// verdicts: holds
// An initialiser in mid-body runs each time that it is passed, on every element.

typedef T { byte a = 2; byte b }
init {
  byte i;
  for (i : 1 .. 2) {
    byte row[3] = i, zero;
    T t;
    assert(row[0] == i && row[2] == i && zero == 0 && t.a == 2 && t.b == 0);
    row[2] = 9; zero = 9; t.a = 9; t.b = 9
  }
}
