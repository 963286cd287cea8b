/* Hunts for one run on several threads. Each rules out zones for all the others. They share out the
 * places to start from; where there is only one, each takes the steps in an order of its own. */
#pragma once

#include "engine/timed/hunt.h"
#include "engine/timed/reach.h"

typedef struct {
    hunt *hunt;                                      /* NULL until it is needed */
    handle seed;                                     /* the node where that last started, if any */
    const code_fault *fault_noted, *bad_query_noted; /* the caller's */
} rider;

typedef struct {
    rider *riders;
    unsigned count;
    index_vec seeds; /* nodes that are still to be started from; the caller adds to them */
    struct posse_inner *inner;
} posse;

/* With a trigger, hunts start where that holds in a seed. Without, they start at the initial state,
 * and need the graph to themselves. */
posse *posse_new(arena *arena, zone_graph *graph, const quarry *sought, const probe *trigger,
                 unsigned threads);

/* Goes on until some hunt has news or none has work, or for about `effort`. */
void posse_advance(posse *of, uint64_t effort);

/* Whether all that was given to start from has been searched. */
bool posse_has_caught_up(const posse *of);

uint64_t posse_explored(const posse *of);
