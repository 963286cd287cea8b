// verdicts: holds, holds, holds, holds
// states: 3
type Colour = {red, amber, green}
var light : Colour = red
var seen[Colour] : bool = [true, false, false]
var grid[1..2][2] : -1..9 = [[1, 2], [3, -1]]
init s
s -> s when light != green do light := light = red ? amber : green; seen[light] := true
s -> s when light = green
check F G (count c in Colour: seen[c]) = 3
check G (grid[2][1] = -1 && grid[1][1] = 2)
check G (light < green -> !seen[green])
check (0 - 1) % 3 = 2 && -7 / 2 = -3 && max(1, min(5, 4)) = 4 && grid[2][1] mod (grid[1][1] + 1) = 2
