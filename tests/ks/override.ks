// options: -D N=2*3 -D COLOUR=green
// verdicts: holds
// states: 6
type Colour = {red, green}
const N = 2
const COLOUR = red
init s[0]
for i in 0..N-1: s[i] -> s[(i + 1) % N]
check COLOUR = green
