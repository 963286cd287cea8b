/* The step of a netlist as a choice among moves, each of which changes only a few bits.
 *
 * Interleaving is written in many ways: with processes, with a variable that says whose turn it is,
 * or as one large disjunction. All of them come to light by the bits that they leave unchanged. */
#pragma once

#include "circuit/netlist.h"

typedef struct {
    literal_vec conjuncts; /* they read the next value of no bit that is not written */
    index_vec written;     /* ascending; the other state bits keep their values */
} move;

typedef VEC(move) move_vec;

/* From a reachable state, the steps are those of any one move. */
move_vec find_moves(arena *arena, const netlist *of);
