// verdicts: holds
// Plain, sorted, random and copying operations, and the tests on channels.

chan c = [6] of { byte, bit };
init {
  byte x, want = 5;
  c!!5,1; c!!2,0; c!!5,0; c!9(3); c!1,0;
  assert(len(c) == 5 && nfull(c) && nempty(c) && c?[2,0] && !c?[5,_] && c??[9,1]);
  c??<eval(want),x>; assert(x == 0 && len(c) == 5);
  c??x,1; assert(x == 5);
  c?2(_); c?5,0; c?<x,_>; c?9,1; c?1,0;
  assert(x == 9 && empty(c))
}
