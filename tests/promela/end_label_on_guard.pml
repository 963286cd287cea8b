// verdicts: fails
// A label at the start of an option is not that of the loop.

byte x;
init { do :: end: x == 1 -> x++ od }
