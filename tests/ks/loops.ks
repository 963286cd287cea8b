// verdicts: holds, holds, holds, holds, holds, fails
// states: 3
const N = 3
init s[0]
for i in 0..N-1 {
  s[i] -step[i]-> s[(i + 1) % N]
  if i = 0 { s[i] {first} } else: s[i] {later[i]}
  check moves: G (s[i] -> @step[i] && X s[(i + 1) % N])
}
check G @step
check forall i in 1..N-1: G F later[i]
check exists i in 0..N-1: F G @step[i]
