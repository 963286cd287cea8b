/* Which cells matter between steps. A read matters unless all it does is give a value to a cell
 * that is not needed; a cell is needed if a read of it matters; and it is *live* if such a read can
 * see a value from before the step. */
#pragma once

#include "flow/walk.h"

typedef struct relevance relevance;

/* It adds the live cells to `live`. */
relevance *relevance_new(arena *arena, const program *of, address_set live);

/* Takes reads in any order, as a `walk_listener` hears of them. */
void relevance_add_read(relevance *to, interval addresses, bool is_stale, cell consumer);

/* After the last read. */
void relevance_settle(relevance *of);
