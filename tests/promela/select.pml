// verdicts: holds, fails, fails, holds
// `select` takes each value of its range, and no other.

byte top = 40, a, b;
bool done;
init { top++; select(a : 2 .. 4); select(b : 39 .. top); done = true }
ltl highest { [] !(done && a == 4 && b == 41) }
ltl lowest { [] !(done && a == 2 && b == 39) }
ltl within { [] (done -> a >= 2 && a <= 4 && b >= 39 && b <= 41) }
