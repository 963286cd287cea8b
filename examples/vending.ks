// Vending machines as labelled transition systems: what counts is the actions, not the states.
// verdicts: holds, holds, fails
// states: 4

// This one makes the choice itself, as the coin drops.
system Moody {
  init idle
  idle -coin-> only_tea, only_juice
  only_tea -tea-> idle
  only_juice -juice-> idle
}

// This one lets the customer choose.
system Plain {
  init idle
  idle -coin-> paid
  paid -tea-> idle
  paid -juice-> idle
}

// This one does the same, after some work that nobody sees.
system Humming {
  init idle
  idle -coin-> weighing -> paid
  paid -tea-> idle
  paid -juice-> cooling -> idle
}

check G (@coin -> F @{tea, juice})
check AG (paid -> enabled(@tea) && enabled(@juice))
check G F @tea
