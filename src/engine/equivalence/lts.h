/* What the algorithms of this folder see of a graph: edges, and a colour for each set of labels. */
#pragma once

#include "graph/builder.h"

#define NO_INDEX UINT32_MAX

/* The action of a loop that stands for an endless run of silent steps. */
#define DIVERGENCE (UINT32_MAX - 1)

typedef struct {
    uint32_t state_count;
    const uint32_t *first_edge;
    const graph_edge *edges;
    index_vec initial;
    const uint32_t *colours; /* by state; NULL if there is only one */
    uint32_t colour_count;
} lts;

// NOLINTBEGIN(bugprone-macro-parentheses): `edge` is a name to declare
#define lts_each_edge(edge, of, state)                                                             \
    for (const graph_edge *edge = (of)->edges + (of)->first_edge[state],                           \
                          *edge##_end = (of)->edges + (of)->first_edge[(state) + 1];               \
         edge < edge##_end; edge++)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t lts_edge_count(const lts *of)
{
    return of->first_edge[of->state_count];
}

static inline uint32_t lts_degree(const lts *of, uint32_t state)
{
    return of->first_edge[state + 1] - of->first_edge[state];
}

static inline uint32_t lts_colour(const lts *of, uint32_t state)
{
    return of->colours ? of->colours[state] : 0;
}

/* A silent step that changes a label can be seen. */
static inline bool lts_is_unseen(const lts *of, uint32_t state, const graph_edge *edge)
{
    return edge->action == SILENT_ACTION && lts_colour(of, state) == lts_colour(of, edge->target);
}

/* It shares the graph's edges. `examples` gets a state of each colour. */
lts lts_of_graph(arena *arena, const graph *of, index_vec *examples);

/* Makes an `lts` whose state n has the colour of state `origins[n]` of `model`, or of state n if
 * `origins` is NULL. The initial states are left to the caller. */
lts lts_finish(graph_builder *builder, uint32_t state_count, const lts *model,
               const uint32_t *origins);

bool lts_has_silent_edge(const lts *of);

typedef struct {
    const graph_edge *begin, *end;
} edge_range;

/* Where the edges of each state are in ascending order, as in a quotient: those with one action. */
edge_range lts_edges_with(const lts *of, uint32_t state, uint32_t action);

/* Adds to `states` all that they reach by unseen steps. `is_listed` is empty before and after. */
void lts_close(arena *arena, const lts *of, index_vec *states, uint64_t *is_listed);

/* What leads to state s is `items` from `first[s]` up to `first[s + 1]`. */
typedef struct {
    uint32_t *first, *items;
} incoming;

typedef enum {
    INCOMING_EDGES,
    INCOMING_STATES,
    INCOMING_SILENT_STATES,
    INCOMING_VISIBLE_STATES,
} incoming_kind;

incoming lts_incoming(arena *arena, const lts *of, incoming_kind kind);

/* By edge, the state that it leaves. */
uint32_t *lts_sources(arena *arena, const lts *of);
