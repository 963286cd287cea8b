// verdicts: holds, holds
// options: --weak-fairness
// A sender whose receiver is always ready must send.

chan c = [0] of {bit}; bool done; bit g;
active proctype A() { do :: c?_ :: g = 1 - g od }
active proctype C() { c!0 -> done = true }
ltl l { <> done }
