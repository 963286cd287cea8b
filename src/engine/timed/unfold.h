/* The whole zone graph of a network, for people to look at.
 *
 * A node is a discrete state and a zone that is closed under delay. Zones are widened beyond the
 * greatest constant that each clock can still meet, and none covers another. */
#pragma once

#include "graph/graph.h"
#include "network/zones.h"

typedef struct {
    const char *name;
    const predicate *condition;
} timed_label;

typedef struct {
    const cell *state;
    zone zone;              /* of the clocks that still matter */
    const uint32_t *clocks; /* which those are, by place in the zone */
} zone_node;

/* With no `graph`, one of the next three says why. */
typedef struct {
    graph *graph; /* an edge has its channel as its action; it cannot describe its states */
    mishap mishap;
    const timed_label *unfit; /* it reads clocks or `deadlock`, and so varies within a zone */
    bool is_too_large;

    const blueprint *plan;
    void *inner;
} timed_unfolded;

/* `most_nodes` is 0 for no limit. */
timed_unfolded timed_unfold(arena *arena, const network *of, const timed_label *labels,
                            size_t label_count, uint64_t most_nodes);

/* It lasts until the next call. */
zone_node timed_unfolded_node(const timed_unfolded *of, uint32_t state);
