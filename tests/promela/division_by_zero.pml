// verdicts: fails
// So is a division by zero.

byte n = 1;
init { n--; n = 4 / n }
