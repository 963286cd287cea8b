// verdicts: holds, holds
// states: 4
actions H = {meet}
system A { init a0; a0 -work-> a1 -meet[1]-> a0 }
system Two = A ||H A
check G (@meet -> A[1].a1 && A[2].a1)
check EF (A[1].a1 && A[2].a0)
