// refused: 5 needs an index
// An array without an index.

byte row[2];
init { row = 1 }
