bit done, tick;
active proctype worker() { done = 1 }
active proctype clock() { do :: tick = !tick od }
active proctype sleeper() { done == 2 }
ltl ends { <> done }
