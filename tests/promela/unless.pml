// verdicts: holds
// An escape has priority, and an outer one over an inner one. A `d_step` is not interrupted.

byte x, way;
init {
  { { x = 1; way = 1 } unless { x == 1 -> way = 2 } } unless { x == 1 -> way = 3 };
  assert(way == 3);
  { d_step { x = 2; x = 3 }; way = 4 } unless { x == 2 -> way = 5 };
  assert(way == 4)
}
