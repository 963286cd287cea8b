// verdicts: holds, fails, fails
// options: --weak-fairness --only 1 --only 2 --property 'A (F done || F AG false)'
// As in SPIN, waiting to receive does not oblige a sender to choose the rendezvous.

chan c = [0] of {bit}; bool done; bit g;
active proctype A() { do :: c!0 :: g = 1 - g od }
active proctype C() { c?_ -> done = true }
ltl l { <> done }
