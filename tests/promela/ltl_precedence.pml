// verdicts: holds, holds, fails, holds, holds, fails, holds
// `[]` binds more tightly than `->` and `&&`, and less than `U`. `->` groups to the left.

byte x;
init { x = 1; x = 2 }
ltl { [](x == 0) -> x == 9 }
ltl { [](x == 0 -> x == 9) }
ltl { <> x == 2 && x == 0 }
ltl { always x < 2 until x == 2 }
ltl { false -> true -> <> false }
ltl { (x < 9 W false) /\ (x == 1 V x < 2) /\ ((x == 0 -> 1 : 0) <-> eventually x == 1) }
