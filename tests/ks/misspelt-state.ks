// verdicts: fails
// warning: the state `gren` is not initial
init red
red -> green
gren -> red
check G F red
