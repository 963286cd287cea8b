#include <string.h>

#include "naive.h"

/* Some would be misread if they were written as they stand. */
static const char *const ACTIONS[] = {"a", "send(1, \"x\")", "i", "U"};
static const char *const LABELS[] = {"p", "x = 1", "E", "true"};

static uint32_t below(random_source *random, uint64_t bound)
{
    return (uint32_t)random_below(random, bound);
}

system_shape random_shape(random_source *random, uint32_t most_states)
{
    return (system_shape){.most_states = most_states,
                          .action_count = below(random, 4) ? below(random, 3) : 4,
                          .label_count = below(random, 2) ? 0 : 1 + below(random, 4),
                          .is_total = below(random, 3) == 0};
}

static graph *begin_system(arena *arena, system_shape shape)
{
    graph *made = graph_new(arena);
    for (uint32_t i = 0; i < shape.action_count; i++)
        name_intern(&made->actions, ACTIONS[i], strlen(ACTIONS[i]));
    for (uint32_t i = 0; i < shape.label_count; i++)
        vec_push(arena, &made->labels,
                 (graph_label){LABELS[i], bits_new(arena, shape.most_states + 64)});
    return made;
}

static uint32_t random_action(random_source *random, system_shape shape)
{
    return below(random, 4) ? below(random, shape.action_count + 1) : SILENT_ACTION;
}

graph *random_system(arena *arena, random_source *random, system_shape shape)
{
    graph_builder builder = {.graph = begin_system(arena, shape)};
    uint32_t count = 1 + below(random, shape.most_states);
    bool goes_forwards = below(random, 2), has_hubs = count < 32 || below(random, 4) == 0;
    uint32_t most_edges = 1 + below(random, 3);
    for (uint32_t state = 0; state < count; state++) {
        uint32_t degree =
            has_hubs && !below(random, 20) ? 9 + below(random, 30) : below(random, most_edges + 1);
        for (degree += !degree && (shape.is_total || below(random, 1 + count / 4)); degree;
             degree--) {
            uint32_t target =
                goes_forwards ? (state + 1 + below(random, 3)) % count : below(random, count);
            graph_builder_add(&builder, state, random_action(random, shape), target);
        }
        vec_each (label, &builder.graph->labels)
            if (below(random, 2 + 2 * shape.label_count) == 0)
                bits_add(label->states, state);
        if (state ? below(random, 8 + count) == 0 : below(random, 50) != 0)
            vec_push(arena, &builder.graph->initial, state);
    }
    return graph_builder_finish(&builder, count);
}

/* The one further state gets those of `model`. */
static void copy_labels(const graph *of, graph *to, uint32_t model)
{
    uint32_t twin = of->state_count;
    for (size_t i = 0; i < of->labels.count; i++) {
        for (uint32_t state = 0; state <= twin; state++)
            if (bits_has(of->labels.items[i].states, state == twin ? model : state))
                bits_add(to->labels.items[i].states, state);
    }
}

graph *random_variant(arena *arena, random_source *random, const graph *of, system_shape shape)
{
    graph_builder builder = {.graph = begin_system(arena, shape)};
    uint32_t twin = of->state_count, model = below(random, twin), change = below(random, 5);
    uint32_t dropped =
        change == 0 && !shape.is_total ? below(random, graph_edge_count(of) + 1) : UINT32_MAX;
    for (uint32_t state = 0; state < twin; state++) {
        for (uint32_t i = of->first_edge[state]; i < of->first_edge[state + 1]; i++) {
            graph_edge edge = of->edges[i];
            bool is_diverted = edge.target == model && below(random, 2);
            if (i != dropped && !(is_diverted && change != 1))
                graph_builder_add(&builder, state, edge.action, edge.target);
            if (is_diverted)
                graph_builder_add(&builder, state, edge.action, twin);
            if (state == model && (change == 0 || change == 4 || below(random, 2)))
                graph_builder_add(&builder, twin, edge.action, edge.target);
        }
    }
    if (change == 2 || (change == 1 && shape.is_total))
        graph_builder_add(&builder, twin, SILENT_ACTION, model);
    if (change == 3)
        graph_builder_add(&builder, twin, random_action(random, shape), below(random, twin));
    copy_labels(of, builder.graph, model);
    vec_each (state, &of->initial)
        vec_push(arena, &builder.graph->initial, *state);
    return graph_builder_finish(&builder, twin + 1);
}
