// On every path p comes to stay, and yet no state is sure of that in advance.
// verdicts: holds, fails
// states: 3

init s0
s0 {p} -> s0, s1
s1 -> s2 {p} -> s2

check F G p
check AF AG p
