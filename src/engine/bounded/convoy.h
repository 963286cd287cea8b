/* A bounded search for many targets at once. They go from depth to depth together, on one
 * unrolling; one that would hold the others up is left behind. */
#pragma once

#include "circuit/mapping.h"

typedef struct convoy convoy;

typedef enum {
    CONVOY_UNDER_WAY,
    CONVOY_FOUND,
    CONVOY_AT_BOUND,
    CONVOY_LEFT_BEHIND,
} convoy_status;

typedef struct {
    convoy_status status;
    uint32_t least_steps; /* no run with fewer ends in the target */
    schematic_run run;    /* once found: a shortest one, which other members may share */
} convoy_member;

/* The targets are the layout's `justice`. */
convoy *convoy_new(arena *arena, const cell_layout *cells, uint64_t most_steps);

/* Works for about that much effort, or until the member is no longer under way. */
const convoy_member *convoy_advance(convoy *group, size_t member, uint64_t effort);
