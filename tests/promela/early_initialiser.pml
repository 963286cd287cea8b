// verdicts: holds
// An initialiser before the first statement runs as the process starts.

byte g = 1, h = g + 1, list[4] = { 5, 6 };
active proctype Writer() { g = 7 }
active proctype Reader() { byte seen = g + _pid; assert(seen == 2 && h == 2 && list[3] == 6) }
