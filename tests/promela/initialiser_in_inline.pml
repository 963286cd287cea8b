// verdicts: fails
// In an inline, the initialiser is a step, so another process can come first.

byte g;
inline look() { byte seen = g; assert(seen == 0) }
active proctype Reader() { look() }
active proctype Writer() { g = 1 }
