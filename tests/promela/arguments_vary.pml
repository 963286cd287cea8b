// verdicts: holds, fails
// An argument may turn out to differ from run to run.

byte g, seen;
active proctype Change() { g = 1 }
proctype Show(byte v) { seen = v }
init { run Show(g) }
ltl always_zero { [] (seen == 0) }
