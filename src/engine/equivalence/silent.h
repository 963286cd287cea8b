/* Systems that have their unseen steps worked in. */
#pragma once

#include "engine/equivalence/lts.h"

/* Each cycle of unseen steps becomes one state, with a DIVERGENCE loop if that is to be kept, and
 * every unseen step leads to a lower number. `new_states` gets the number of each old state. */
lts collapse_silent_cycles(arena *arena, const lts *of, bool keeps_divergence,
                           uint32_t *new_states);

/* The same states, with an edge for each step that has any unseen steps before and after it, and a
 * silent one for each run of unseen steps, the empty run included. */
lts saturate(arena *arena, const lts *of);
