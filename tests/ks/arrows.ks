// verdicts: holds, holds, holds, holds, holds
// states: 6
init 0, s'
0 {p} --go--> a, b -> c {q} -"send(1)"-> init
s' -> init; init -> 0   # keywords can name states
check EX a || s'
check G (a -> X q)
check G (@"send(1)" -> X init)
check G (0 <-> p)
check G F Main.init
