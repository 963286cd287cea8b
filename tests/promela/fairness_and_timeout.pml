// verdicts: holds, fails
// options: --weak-fairness
// While A is between its statements C is disabled, so it is fair to starve C.

bool done;
active proctype A() { do :: timeout; skip od }
active proctype C() { timeout -> done = true }
ltl l { <> done }
