// verdicts: holds, fails
// options: --non-progress --only safety --only progress
// warning: inside an atomic sequence
// As in SPIN, a label within a step is not seen.

bit g;
active proctype A() { do :: atomic { g = 1; progress: g = 0; skip } od }
