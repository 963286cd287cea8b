A[] not deadlock

A<> exists (i : id_t) Player(i).count == wins

// Fails: a player can overwrite another's slip before the referee has read it.
A[] forall (i : id_t) Player(i).waiting imply Referee.rolls[i] > 0
