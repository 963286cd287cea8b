// refused: 5 `==` compares
// A slip that C allows.

byte x;
init { (x = 1) -> skip }
