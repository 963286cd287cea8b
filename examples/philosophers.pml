// verdicts: fails, holds
//
// Philosophers who all take the left fork first can all end up waiting. With `-D POLITE`, one of
// them begins with the right fork, and there is no deadlock.

#ifndef N
#define N 4
#endif

bool taken[N];

inline take(fork) { atomic { !taken[fork] -> taken[fork] = true } }

active [N] proctype Philosopher() {
#ifdef POLITE
  byte first = (_pid == 0 -> 1 : _pid), second = (_pid == 0 -> 0 : (_pid + 1) % N);
#else
  byte first = _pid, second = (_pid + 1) % N;
#endif
  do
  :: take(first);
     take(second);
eat: taken[first] = false;
     taken[second] = false
  od
}

ltl neighbours { [] !(Philosopher[0]@eat && Philosopher[1]@eat) }
