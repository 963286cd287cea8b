// verdicts: fails
// A channel goes with the process that made it.

chan kept;
proctype Maker() { chan own = [1] of { bit }; kept = own }
init { run Maker(); _nr_pr == 1; kept!1 }
