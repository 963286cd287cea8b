// verdicts: holds, holds, holds
// states: 4
system P { var n : 0..1 = 0; init s; s -> s do n := 1; label full = n = 1 }
system Both = P ||| P
label all_full = P[1].full && P[2].full
label never_so = false
check G (full <-> P[1].n + P[2].n > 0)
check EF all_full
check G (all_full -> full &&
         !never_so)
