A[] (sum (i : id_t) P(i).cs) <= 1
A[] not deadlock
P(1).claim --> P(1).wait

// Fails: the lock is not fair, and nothing makes a waiting process move.
P(1).claim --> P(1).cs
