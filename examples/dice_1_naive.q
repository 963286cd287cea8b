// An error: nothing ends the game, so a counter overflows.
A[] not deadlock

// Fails: everybody can idle for ever.
A<> exists (i : id_t) Player(i).count == wins

// Fails: a player can overwrite another's slip before the referee has read it.
A[] forall (i : id_t) Player(i).waiting imply Referee.rolls[i] > 0
