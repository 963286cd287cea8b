/* The inside of a search for all zones. */
#pragma once

#include "base/random.h"
#include "engine/timed/lossy.h"
#include "engine/timed/rank.h"

typedef struct {
    reach *search;
    unsigned number;
    budget own_budget; /* unused by the first, which has the caller's */
    budget *budget;
    arena *arena;
    explorer *explorer;
    store_cursor cursor;
    receiver receiver;
    random_source random;

    handle expanding;
    bool overtakes;       /* the node being added covers one that has been expanded */
    index_vec found;      /* for the next level, or the stack of a depth-first search */
    index_vec ranks;      /* of those, if the search goes by ranks */
    index_vec overtaking; /* to expand at once */
    sighting fault;
    const code_fault *gap;
    uint64_t explored, stored, wasted;
    char padding[64]; /* keeps the next worker off this one's cache lines */
} worker;

struct reach_inner {
    arena *arena;
    lossy_search *lossy; /* which then stands in for all the rest */
    worker *workers;
    index_vec level;
    bool is_level_odd;
    const ranking *ranking; /* or NULL */
    index_vec *by_rank;
    uint32_t lowest_rank;
    size_t round_end;
    atomic_bool is_pausing;
    char padding[64];
    atomic_size_t taken; /* of `level` */
};

/* Makes a level of what the workers have found, or of some of it. */
void reach_begin_level(reach *search);
