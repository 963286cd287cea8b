// verdicts: fails
// Nor is a send, of an atomic sequence that waits for it.

chan c = [1] of { bit };
bool inside;
active proctype Writer() { c!0 }
active proctype Reader() { atomic { inside = true; c?_; inside = false } }
active proctype Watch() { assert(!inside) }
