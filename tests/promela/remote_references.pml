// verdicts: holds, fails, holds, fails
// A remote reference makes a process's place and variables visible.

active [2] proctype P() { byte n; n = 1; here: n = 2; n = 0; end: false }
ltl both_here { [] !(P[0]@here && P[1]@here) }
ltl value_here { [] (P[1]@here -> P[1]:n == 1) }
ltl first_stays_low { [] (P:n < 2) }
