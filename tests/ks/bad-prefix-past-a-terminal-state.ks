// verdicts: fails, fails, holds, fails
// warning: can reach a terminal state
init a
a {p} -> b
check X X p
check X (p || X p)
check X X X !p
never finite twice {
  init none
  accept both
  none -> none
  none -> one when !p
  one -> both when !p
}
