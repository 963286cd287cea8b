// Mutual exclusion by an arbiter, with which each process shakes hands.
// verdicts: holds, holds
// states: 8

system T(i) {
  init idle
  idle -ask[i]-> wait -acquire-> crit -release-> idle
  crit {inside[i]}
}

system Arbiter {
  init unlocked
  unlocked -acquire-> locked -release-> unlocked
}

system Mutex = (T(1) ||| T(2)) || Arbiter

check exclusion: G !(inside[1] && inside[2])
check AG (Arbiter.locked <-> inside[1] || inside[2])
