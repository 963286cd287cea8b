// verdicts: holds
// A message that is a single bit is kept in a byte.

chan one = [1] of { bit }, two = [1] of { bit, bit };
init { one!2; one?2; two!2,3; two?0,1 }
