// verdicts: holds, holds, fails
// `go` can be taken again and again, but not all the time.
init a
a -spin-> b -spin-> a
a -go-> c -spin-> c
c -leave-> d -spin-> d
fair unconditional go, spin
fair G F d
check F @go
check G (c -> F d)
check EG !c
