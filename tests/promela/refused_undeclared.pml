// refused: 5 did you mean `count`
// A slip in a name.

byte count;
init { cuont++ }
