// Fails: P0 can enter between P1's look at `blocked` and its grab of the turn.
A[] not (P0.cs and P1.cs)

E<> P0.cs
E<> P1.cs
A[] not deadlock

// Still fails: P1 can go round for ever, while P0 starves.
A<> P0.cs
