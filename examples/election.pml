// verdicts: holds, holds
//
// Chang and Roberts elect a leader on a ring: each node passes on only the names that are higher
// than its own. Partial order reduction keeps large rings cheap; try `-D N=50`.

#ifndef N
#define N 5
#endif

mtype = { candidate, elected };
chan link[N] = [N] of { mtype, byte };
byte leaders;

proctype Node(chan from, to; byte name) {
  byte heard;
  to!candidate(name);
  do
  :: from?candidate(heard) ->
     if
     :: heard > name -> to!candidate(heard)
     :: heard == name -> leaders++; to!elected(name)
     :: else
     fi
  :: from?elected(heard) ->
     assert(heard == N);
     if
     :: heard != name -> to!elected(heard)
     :: else
     fi;
     break
  od
}

init {
  byte i;
  atomic {
    for (i : 0 .. N - 1) { run Node(link[i], link[(i + 1) % N], N - i) }
  }
}

ltl one_leader { <> [] (leaders == 1) }
