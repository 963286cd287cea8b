// refused: 4 starts no process
// Nothing is active.

proctype P() { skip }
