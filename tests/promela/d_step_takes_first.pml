// verdicts: holds
// `d_step` takes the first option that can run, with structured control flow or with `goto`.

byte x, n;
init {
  d_step { if :: else -> x = 9 :: x == 0 -> x = 1 :: true -> x = 2 fi;
           do :: n < 9 -> n++; if :: n == 3 -> break :: else fi; x++ :: true -> x = 0 od };
  assert(x == 3 && n == 3);
  d_step { skip; again: if :: n < 5 -> n++; goto again :: true -> x = 7 :: true -> x = 8 fi };
  assert(x == 7 && n == 5)
}
