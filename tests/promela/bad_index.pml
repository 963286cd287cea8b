// verdicts: fails
// An index out of range is a run-time error.

byte row[2];
init { byte i = 1; i++; row[i] = 1 }
