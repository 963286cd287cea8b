// verdicts: fails
// So does one in another process.

active proctype P() { byte n; n = 1; n = 0; end: false }
active proctype Spy() { assert(P[0]:n == 0) }
