/* A constraint such as `go -> next(a) = b & next(b) = a` says something of each variable apart.
 * Taken apart so, it costs the sum of its parts where as a whole it may cost their product. */
#pragma once

#include "circuit/blast.h"

/* Conjuncts that together mean the same, and each speak of the next values of fewer variables. */
literal_vec distribute_guards(arena *arena, const blaster *blaster, const literal_vec *conjuncts);
