// verdicts: holds, holds
// states: 4
system P(i) { init alone; alone -meet-> paired; paired -> paired }
system Party = pairwise(for i in 1..3: P(i))
check X G (count i in 1..3: P(i).paired) = 2
check forall i in 1..3: EF AG P(i).alone
