// verdicts: holds
// Arguments are put in as text; an inline has its own labels and variables, and may return a value.

byte x, y;
inline double(v, e) { v = e * 2 }
inline reach(v, n) { skip; again: if :: v < n -> v++; goto again :: else fi }
inline successor(n) { byte t = n; return t + 1 }
init {
  double(x, 1 + 2);
  reach(x, 6); reach(y, 2);
  y = successor(y);
  assert(x == 6 && y == 3)
}
