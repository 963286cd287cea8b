// verdicts: holds
// Each list of names is numbered from its end, and a named mtype has numbers of its own.

mtype = { a, b, c };
mtype { d, e };
mtype:fruit = { apple, pear };
mtype:fruit f = apple;
init { assert(a == 3 && b == 2 && c == 1 && d == 5 && e == 4 && f == 2 && pear == 1) }
