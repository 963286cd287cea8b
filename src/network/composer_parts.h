/* The inside of a composer. */
#pragma once

#include "network/blueprint.h"

/* What is known of a receiving edge, in the visit with this number. */
typedef struct {
    uint64_t visit;
    const choice_index *index; /* if that serves */
    int64_t low;               /* its first channel */
    slice offers;              /* all of them, if it does not */
} heard;

/* A process in the audience of a broadcast. It answers with one of its offers, or, last, by staying
 * out, if the clocks may disable them all. */
typedef struct {
    slice offers; /* of `audience` */
    uint32_t answers;
} hearer;

/* Its outcomes are numbered by the answers, of which the last hearer's counts fastest. */
typedef struct {
    uint32_t sender;
    slice hearers;
    action_id first;
    uint64_t outcomes;
} broadcast;

struct composer_inner {
    arena *arena;
    budget *budget;
    const network *network;
    const compiled_process *processes;
    cell *visited;
    uint64_t visit;
    heard *heard; /* by receiving edge */
    bool is_committed;

    index_vec audience; /* of `offers`: those of the polls, then of the latest synchronisation */
    VEC(hearer) hearers;
    VEC(broadcast) polls;
    size_t listed_members; /* beyond them come those of `outcome` */
    action outcome;
};

static inline const compiled_location *location_of(const composer *of, uint32_t process)
{
    const compiled_process *read = &of->inner->processes[process];
    return &read->locations[of->machine->memory[read->address]];
}

/* Gives an action its priority. Returns false if commitment rules it out. */
bool composer_admit(const composer *of, action *made);

/* Lists the outcomes of a broadcast to the hearers from `first_hearer` on, or makes it a poll and
 * returns true. */
bool composer_add_broadcast(composer *of, uint32_t sender, uint32_t first_hearer);
