A[] forall (i : id_t) Train(i).crossing imply Gate.down
A[] not deadlock
Gate.falling --> Gate.down

// The longest that a train takes to clear the crossing, and the barrier to rise.
sup{Train(0).crossing}: Train(0).x
sup{Gate.rising}: Gate.y
