// verdicts: holds, holds
// states: 20000
const N = 20000
init s[0]
for i in 0..N-1 {
  s[i] -> s[(i + 1) % N]
  if i % 2 = 0: s[i] {even}
  if i % 500 = 0: s[i] {rare}
}
check G (even <-> X !even)
check AG (rare -> even && AX AF rare)
