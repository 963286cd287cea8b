/* Path formulas that look back, in states that many pasts lead to. */
#pragma once

#include "engine/label/product.h"

/* The automaton is for `G (here -> f)`, and `here` is the bit of that atom, or 0. This splits the
 * states by where the automaton can be after the path that led to them. It returns the new board,
 * and in `*found` those of its states in which some fair future makes f true. */
board *split_by_history(board *coarse, const observer *watching, uint64_t here, uint64_t **found);
