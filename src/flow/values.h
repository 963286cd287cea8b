/* The values that each cell can take in any run. They are often far fewer than its type has. */
#pragma once

#include "flow/walk.h"

typedef struct {
    const program *program;
    int64_t allowance; /* for one walk */
    void *context;

    /* Adds to the initial values those that get into cells with no code to store them. */
    void (*seed)(void *context, interval *values);

    /* Walks all code that can ever run. */
    void (*walk_all)(void *context, walker *walk);

    /* May be NULL. It hears of each cell that may be written, by the code being walked or else by
     * any code, and says whether that is news that could change a walk. */
    bool (*note_writer)(void *context, cell address, bool is_any_code);
} value_problem;

/* By address. */
interval *find_values(arena *arena, const value_problem *problem);

static inline void interval_include(interval *values, interval more)
{
    *values = interval_hull(*values, more);
}
