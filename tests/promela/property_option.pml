// verdicts: holds, holds, fails
// options: --property 'AG EF BUSY(0)' --property 'G (P[1]@work -> n > 0)' --property 'G F BUSY(1)'
// `--property` takes CTL*, with the model's macros and remote references.

#define BUSY(i) P[i]@work
byte n;
active [2] proctype P() { do :: n++; work: n-- od }
