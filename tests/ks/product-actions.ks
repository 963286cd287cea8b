// verdicts: holds
// states: 1
system A { init s; s -b-> s }
system B { init s; s -a-> s }
system Both = A * B
check G (@a && @b && @"a*b")
