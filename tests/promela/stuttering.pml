// verdicts: fails, holds, fails
// A run that is blocked stays as it is for ever.

byte x;
init { x = 1; false; x = 2 }
ltl stays { <> [] (x == 1) }
ltl goes_on { <> (x == 2) }
