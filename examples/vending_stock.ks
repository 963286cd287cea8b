// A vending machine as a program graph, which counts its bottles and can be refilled.
// verdicts: holds, holds, holds, fails
// states: 18

const MAX = 2

var teas   : 0..MAX = MAX
var juices : 0..MAX = MAX

init idle
idle -coin->   paid
idle -refill-> idle do teas := MAX; juices := MAX
paid -tea->    idle when teas > 0   do teas := teas - 1
paid -juice->  idle when juices > 0 do juices := juices - 1
paid -refund-> idle when teas = 0 && juices = 0

label empty = teas = 0 && juices = 0

check G (@coin -> X @{tea, juice, refund})
check G (@refund -> empty)
check AG EF (teas = MAX)
check G (empty -> F !empty)
