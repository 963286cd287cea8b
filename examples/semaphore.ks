// Mutual exclusion by a semaphore, which is a shared variable.
// verdicts: holds, fails
// states: 8

const FAIR = false

var free : bool = true

system P(i) {
  init idle
  idle -ask[i]->   wait
  wait -enter[i]-> crit when free do free := false
  crit -leave[i]-> idle do free := true
  crit {inside[i]}
}

system Mutex = P(1) ||| P(2)

if FAIR: for i in 1..2: fair strong enter[i]

check exclusion: G !(inside[1] && inside[2])
check no_starving: G (P(1).wait -> F P(1).crit)
