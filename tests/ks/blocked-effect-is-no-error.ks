// verdicts: holds
// states: 3
system Counter { var n : 0..2 = 0; init s; s -put-> s do n := n + 1; s -> s }
system Gate { init a; a -put-> b -put-> c }
system Both = Counter || Gate
check AG EF n = 2
