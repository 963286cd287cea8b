// verdicts: fails, fails, holds
// `go` can be taken again and again, but not all the time.
init a
a -spin-> b -spin-> a
a -go-> c -spin-> c
c -leave-> d -spin-> d
check F @go
check G (c -> F d)
check EG !c
