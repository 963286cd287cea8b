// verdicts: holds, holds
// states: 4
system Cell { init empty; for v in 0..0: empty -put[v]-> full[v] -get[v]-> empty }
system First = rename get -> pass in Cell
system Second = rename put -> pass in Cell
system Buffer = hide pass in First || Second
check G (@put[0] -> F @get)
check G (First.full[0] && Second.empty -> @tau)
