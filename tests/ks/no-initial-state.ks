// verdicts: holds
// warning: no state meets the initial condition
var x : 0..3
init a
initially x > 5
check false
