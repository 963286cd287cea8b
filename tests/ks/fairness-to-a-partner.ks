// verdicts: fails
// options: --weak-fairness
// While A is at a1, B cannot meet it, so a run in which A only works is fair to B.
actions H = {meet}
system A { init a0; a0 -meet-> a0; a0 -work-> a1; a1 -back-> a0 }
system B { init b0; b0 -meet-> b1; b1 -meet-> b1 }
system Two = A ||H B
check F B.b1
