A[] not deadlock

A<> exists (i : id_t) Player(i).count == wins

// No roll is lost.
A[] forall (i : id_t) Player(i).waiting imply Referee.rolls[i] > 0
