// verdicts: holds
// warning: this value has no effect
// SPIN lets a record have an initialiser, and ignores it.

typedef T { byte a; byte b = 2 }
T t = 5;
init { assert(t.a == 0 && t.b == 2) }
