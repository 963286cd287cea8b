#include "graph/builder.h"

void graph_builder_reserve(graph_builder *builder, size_t edge_count)
{
    arena *arena = builder->graph->arena;
    if (edge_count > GRAPH_MAX_COUNT || builder->edges.count >= GRAPH_MAX_COUNT)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    vec_reserve(arena, &builder->edges, edge_count);
    vec_reserve(arena, &builder->sources, edge_count);
}

#define vec_release(arena, vec)                                                                    \
    arena_resize(arena, (vec)->items, (vec)->capacity * sizeof *(vec)->items, 0)

/* `ends` has where the edges of each state end, and is left with where they begin. */
static void sort_edges(graph_builder *builder, uint32_t *ends)
{
    graph *made = builder->graph;
    size_t count = builder->edges.count;
    made->edges = arena_array(made->arena, graph_edge, count);
    if (builder->casts.count)
        made->cast_of = arena_array(made->arena, uint32_t, count);
    for (size_t i = count; i-- > 0;) {
        budget_spend(arena_budget(made->arena), 1);
        uint32_t place = --ends[builder->sources.items[i]];
        made->edges[place] = builder->edges.items[i];
        if (builder->casts.count)
            made->cast_of[place] = builder->casts.items[i];
    }
    vec_release(made->arena, &builder->edges);
    vec_release(made->arena, &builder->casts);
}

graph *graph_builder_finish(graph_builder *builder, uint32_t state_count)
{
    graph *made = builder->graph;
    const uint32_t *sources = builder->sources.items;
    size_t count = builder->edges.count;
    if (count > GRAPH_MAX_COUNT || state_count > GRAPH_MAX_COUNT)
        budget_stop(arena_budget(made->arena), STOP_MEMORY);
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++)
        is_sorted &= sources[i - 1] <= sources[i];

    uint32_t *first = arena_array(made->arena, uint32_t, (size_t)state_count + 1);
    for (size_t i = 0; i < count; i++)
        first[sources[i] + is_sorted]++;
    for (size_t state = 0; state < state_count; state++)
        first[state + 1] += first[state];
    if (is_sorted) {
        made->edges = count ? builder->edges.items : arena_new(made->arena, graph_edge);
        made->cast_of = builder->casts.items;
    } else {
        sort_edges(builder, first);
    }
    made->state_count = state_count;
    made->first_edge = first;
    vec_release(made->arena, &builder->sources);
    *builder = (graph_builder){.graph = made};
    return made;
}
