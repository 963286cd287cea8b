/* Atomic sequences that loop: one may never end, and the other hides its values of `n`. */
byte n, laps;

active proctype Counter() {
  do
  :: atomic { do :: n < 200 -> n++ :: n > 0 -> break od; laps = (laps + n) % 3; n = 0 }
  od
}

active proctype Spinner() {
  bit side;
  atomic { laps == 2; do :: side = !side :: break od }
}

ltl unseen { [] (n == 0) }
ltl leaves { [] <> (laps != 2) }
