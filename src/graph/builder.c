#include "graph/builder.h"

void graph_builder_reserve(graph_builder *builder, size_t edge_count)
{
    arena *arena = builder->graph->arena;
    if (edge_count > GRAPH_MAX_COUNT || builder->edges.count >= GRAPH_MAX_COUNT)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    vec_reserve(arena, &builder->edges, edge_count);
}

#define vec_release(arena, vec)                                                                    \
    arena_resize(arena, (vec)->items, (vec)->capacity * sizeof *(vec)->items, 0)

static void extend_starts(graph_builder *builder, size_t count)
{
    vec_reserve(builder->graph->arena, &builder->starts, count);
    while (builder->starts.count < count)
        builder->starts.items[builder->starts.count++] = (uint32_t)builder->edges.count;
}

static void give_up_order(graph_builder *builder)
{
    arena *arena = builder->graph->arena;
    extend_starts(builder, builder->starts.count + 1);
    vec_reserve(arena, &builder->sources, builder->edges.capacity);
    for (uint32_t state = 0; state + 1 < builder->starts.count; state++)
        while (builder->sources.count < builder->starts.items[state + 1])
            builder->sources.items[builder->sources.count++] = state;
    vec_release(arena, &builder->starts);
    builder->starts = (index_vec){0};
}

void graph_builder_note_source(graph_builder *builder, uint32_t from)
{
    if (from < builder->starts.count)
        give_up_order(builder);
    if (builder->sources.count)
        vec_push(builder->graph->arena, &builder->sources, from);
    else
        extend_starts(builder, (size_t)from + 1);
}

static void sort_edges(graph_builder *builder)
{
    graph *made = builder->graph;
    size_t count = builder->edges.count;
    uint32_t *first = arena_array(made->arena, uint32_t, (size_t)made->state_count + 1);
    vec_each (state, &builder->sources)
        first[*state]++;
    for (size_t state = 0; state < made->state_count; state++)
        first[state + 1] += first[state];
    made->first_edge = first;
    made->edges = arena_array(made->arena, graph_edge, count);
    if (builder->casts.count)
        made->cast_of = arena_array(made->arena, uint32_t, count);
    for (size_t i = count; i-- > 0;) {
        budget_spend(arena_budget(made->arena), 1);
        uint32_t place = --first[builder->sources.items[i]];
        made->edges[place] = builder->edges.items[i];
        if (builder->casts.count)
            made->cast_of[place] = builder->casts.items[i];
    }
    vec_release(made->arena, &builder->edges);
    vec_release(made->arena, &builder->sources);
    vec_release(made->arena, &builder->casts);
}

graph *graph_builder_finish(graph_builder *builder, uint32_t state_count)
{
    graph *made = builder->graph;
    if (builder->edges.count > GRAPH_MAX_COUNT || state_count > GRAPH_MAX_COUNT)
        budget_stop(arena_budget(made->arena), STOP_MEMORY);
    made->state_count = state_count;
    if (builder->sources.count) {
        sort_edges(builder);
    } else {
        extend_starts(builder, (size_t)state_count + 1);
        made->first_edge = builder->starts.items;
        made->edges =
            builder->edges.count ? builder->edges.items : arena_new(made->arena, graph_edge);
        made->cast_of = builder->casts.items;
    }
    *builder = (graph_builder){.graph = made};
    return made;
}
