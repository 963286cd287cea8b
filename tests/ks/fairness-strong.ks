// verdicts: holds, fails, fails
// `go` can be taken again and again, but not all the time.
init a
a -spin-> b -spin-> a
a -go-> c -spin-> c
c -leave-> d -spin-> d
fair strong {go}
check F @go
check G (c -> F d)
check EG !c
