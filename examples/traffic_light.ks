// A traffic light as a Kripke structure: states, their labels in braces, and transitions.
// verdicts: holds, holds, fails, holds
// states: 4

init red
red       {stop}
red_amber {stop, warn}
green     {go}
amber     {warn}

red -> red_amber -> green -> amber -> red
green -> green    // it stays green while nobody waits

check G !(stop && go)
check AG EF stop
check G F stop

// An automaton for the bad prefixes: `go` right before `stop`, with no warning between.
never finite sudden_stop {
  init watching
  accept bad
  watching -> watching
  watching -> driving when go
  driving -> bad when stop
}
