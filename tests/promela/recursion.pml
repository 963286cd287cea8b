// verdicts: holds
// The number of processes is found during the search.

proctype Sum(byte n; chan up) {
  chan down = [1] of { int };
  int rest;
  if :: n == 0 :: else -> run Sum(n - 1, down); down?rest fi;
  up!n + rest
}
init { chan result = [1] of { int }; run Sum(12, result); result?78 }
