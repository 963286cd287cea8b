// verdicts: holds, fails, holds, holds, holds, holds, fails, holds
system Left {
  init a
  a -t[0]-> a
  a -t[1]-> b -u-> b
  a {p[0]}
  b {p[1]}
}
system Right { init c; c -v-> c }
system Both = Left * Right
check <t> b
check [t] a
check [t[0]] a
check <v> b && [u] false
check forall i in 0..1: [t[i]] p[i]
check exists i in 0..0: <t[i + 1]> b
check AG (forall i in 0..1: p[i] since a)
check G exists i in 0..1: globally p[i] || finally b
