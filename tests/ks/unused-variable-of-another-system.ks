// verdicts: holds
// states: 1
var x : 0..3
system A { init s; s -> s when x > 0 }
check false
system B { init s; s -> s }
check G s
