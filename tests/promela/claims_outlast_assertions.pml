// verdicts: fails, holds, fails
// A failed assertion does not end the runs that a claim sees.

byte x;
init { assert(x == 1); x = 2 }
ltl reached { <> (x == 2) }
ltl avoided { [] (x != 2) }
