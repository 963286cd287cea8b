// verdicts: holds, fails
// states: 4
system P(is_fair) { init busy; busy -> busy, done; done -> done; if is_fair: fair G F done }
system Both = P(true) ||| P(false)
check F P(true).done
check F P(false).done
