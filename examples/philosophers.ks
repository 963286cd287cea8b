// N philosophers share N forks. With `-D LEFT_HANDED=false` all begin on one side, and deadlock.
// verdicts: holds, holds, holds

const N = 4
const LEFT_HANDED = true
type Seat = 0..N-1

system Philosopher(i, first, second) {
  init thinking
  thinking -take[first]-> hungry -take[second]-> eating {eats[i]}
  eating -drop[first]-> full -drop[second]-> thinking
}

system Fork(i) {
  init lying
  lying -take[i]-> held -drop[i]-> lying
}

system Diner(i) = Philosopher(i, i = 0 && LEFT_HANDED ? 1 : i, i = 0 && LEFT_HANDED ? 0 : (i + 1) % N)

system Table = (||| for i in Seat: Diner(i)) || (||| for i in Seat: Fork(i))

check G !deadlock
check G forall i in Seat: !(eats[i] && eats[(i + 1) % N])
check forall i in Seat: AG EF eats[i]
