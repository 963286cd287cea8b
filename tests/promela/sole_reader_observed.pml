// verdicts: fails
// A receive is not independent of a process that can tell that the channel is full.

chan c = [1] of { bit };
active proctype Reader() { c?_; end: c?_ }
active proctype Writer() { c!0; if :: c!1 :: else -> assert(false) fi }
