// verdicts: holds
// options: -D N=3
// `-D` sets a macro.

#ifndef N
#define N 2
#endif
active [N] proctype P() { assert(N == 3 && _pid < N) }
