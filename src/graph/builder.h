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
    index_vec sources;
    index_vec casts; /* empty, or one for each edge */
} graph_builder;

/* Optional: makes room for this many edges in all. */
void graph_builder_reserve(graph_builder *builder, size_t edge_count);

static inline void graph_builder_add(graph_builder *builder, uint32_t from, uint32_t action,
                                     uint32_t to)
{
    size_t count = builder->edges.count;
    if (count == builder->edges.capacity)
        graph_builder_reserve(builder, count + 1);
    builder->edges.items[count] = (graph_edge){action, to};
    builder->sources.items[count] = from;
    builder->edges.count = builder->sources.count = count + 1;
}

/* Says who moves on the latest edge. Call it for every edge or for none. */
static inline void graph_builder_cast(graph_builder *builder, uint32_t cast)
{
    vec_push(builder->graph->arena, &builder->casts, cast);
}

/* Gives the graph its states and edges. Those of one state keep their order. */
graph *graph_builder_finish(graph_builder *builder, uint32_t state_count);
