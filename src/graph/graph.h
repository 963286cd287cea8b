/* A graph: an explicit transition system, with labels on its states and actions on its edges. */
#pragma once

#include "base/bits.h"
#include "logic/vocabulary.h"

typedef struct {
    uint32_t action, target;
} graph_edge;

typedef struct {
    const char *name;
    uint64_t *states; /* a set of bits */
} graph_label;

typedef struct graph {
    arena *arena;
    uint32_t state_count;
    index_vec initial;

    /* State s has the edges from `first_edge[s]` up to `first_edge[s + 1]`. Some may be equal. */
    uint32_t *first_edge;
    graph_edge *edges;

    name_table actions;
    const char *silent_spelling; /* in the file that it came from, if not SILENT_ACTION_NAME */
    VEC(graph_label) labels;

    /* Where it is known who moves: by edge, one of `casts`, which are lists of actors. */
    uint32_t *cast_of;
    VEC(index_vec) casts;
    bool partners_are_passive; /* fairness owes a move only to the first of a cast */
    uint32_t actor_count;
    const char *const *actor_names; /* or NULL */

    /* A state in its model's own terms, on one line; NULL where states are only numbers. */
    const char *(*describe)(const struct graph *of, arena *arena, uint32_t state);
    void *origin; /* for `describe` */
} graph;

/* With no states, and only the silent action. */
graph *graph_new(arena *arena);

/* The actors to which weak fairness owes a move while this edge can be taken. */
static inline index_vec graph_owed_actors(const graph *of, uint32_t edge)
{
    index_vec cast = of->casts.items[of->cast_of[edge]];
    if (of->partners_are_passive && cast.count)
        cast.count = 1;
    return cast;
}

static inline uint32_t graph_edge_count(const graph *of)
{
    return of->first_edge[of->state_count];
}
