/* Processes that are interchangeable, though the model declares no scalar set for them.
 *
 * An exchange of two members is guessed from their code, and is used only once it is proved to map
 * the network to itself. So a wrong guess loses a reduction, and never a state. */
#pragma once

#include "network/network.h"

typedef struct likeness likeness;

/* NULL if none is found within a small, fixed effort. */
likeness *likeness_find(arena *arena, const network *of);

/* The sets whose members none of the queries tells apart. They are in the arena of `found`, and
 * lie within those for no query. */
scalar_set_vec likeness_sets(likeness *found, const query *const *queries, size_t count);
