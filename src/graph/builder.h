/* A graph from its edges, in any order. */
#pragma once

#include "graph/graph.h"

/* The most states, and the most edges, that a graph can have. */
#define GRAPH_MAX_COUNT (UINT32_MAX - 1)

/* Set `graph` to a new one and leave the rest zero. Its initial states, actions and labels are the
 * caller's to fill in. */
typedef struct {
    graph *graph;
    VEC(graph_edge) edges;
    index_vec starts;  /* while the edges come in order: by state, its first */
    index_vec sources; /* once they do not: by edge */
    index_vec casts;   /* empty, or one for each edge */
} graph_builder;

/* Optional: makes room for this many edges in all. */
void graph_builder_reserve(graph_builder *builder, size_t edge_count);

/* For `graph_builder_add`. */
void graph_builder_note_source(graph_builder *builder, uint32_t from);

static inline void graph_builder_add(graph_builder *builder, uint32_t from, uint32_t action,
                                     uint32_t to)
{
    if (builder->edges.count == builder->edges.capacity)
        graph_builder_reserve(builder, builder->edges.count + 1);
    if (builder->starts.count != (size_t)from + 1)
        graph_builder_note_source(builder, from);
    builder->edges.items[builder->edges.count++] = (graph_edge){action, to};
}

/* Says who moves on the latest edge. Call it for every edge or for none. */
static inline void graph_builder_cast(graph_builder *builder, uint32_t cast)
{
    vec_push(builder->graph->arena, &builder->casts, cast);
}

/* Gives the graph its states and edges. Those of one state keep their order. */
graph *graph_builder_finish(graph_builder *builder, uint32_t state_count);
