#include "engine/equivalence/lts.h"

lts lts_of_graph(arena *arena, const graph *of, index_vec *examples)
{
    lts made = {of->state_count, of->first_edge, of->edges, of->initial, NULL, 1};
    *examples = (index_vec){0};
    vec_push(arena, examples, 0);
    if (!of->labels.count || !of->state_count)
        return made;
    uint32_t *colours = arena_array(arena, uint32_t, of->state_count);
    vec_each (label, &of->labels) {
        struct arena *scratch = arena_open_scratch(arena_budget(arena));
        uint32_t *successors = arena_array(scratch, uint32_t, 2 * examples->count); /* from 1 */
        examples->count = 0;
        for (uint32_t state = 0; state < of->state_count; state++) {
            uint32_t *next =
                &successors[2 * (size_t)colours[state] + bits_has(label->states, state)];
            if (!*next) {
                vec_push(arena, examples, state);
                *next = (uint32_t)examples->count;
            }
            colours[state] = *next - 1;
        }
        arena_close(scratch);
        budget_spend(arena_budget(arena), of->state_count / 8);
    }
    made.colours = colours;
    made.colour_count = (uint32_t)examples->count;
    return made;
}

lts lts_finish(graph_builder *builder, uint32_t state_count, const lts *model,
               const uint32_t *origins)
{
    const graph *built = graph_builder_finish(builder, state_count);
    lts made = {.state_count = state_count,
                .first_edge = built->first_edge,
                .edges = built->edges,
                .colours = model->colours,
                .colour_count = model->colour_count};
    if (model->colours && origins) {
        uint32_t *colours = arena_array(built->arena, uint32_t, state_count);
        for (uint32_t state = 0; state < state_count; state++)
            colours[state] = model->colours[origins[state]];
        made.colours = colours;
    }
    return made;
}

bool lts_has_silent_edge(const lts *of)
{
    for (uint32_t i = 0; i < lts_edge_count(of); i++)
        if (of->edges[i].action == SILENT_ACTION)
            return true;
    return false;
}

static const graph_edge *first_from(const graph_edge *low, const graph_edge *high, uint32_t action)
{
    while (low < high) {
        const graph_edge *middle = low + (high - low) / 2;
        if (middle->action < action)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

edge_range lts_edges_with(const lts *of, uint32_t state, uint32_t action)
{
    const graph_edge *end = of->edges + of->first_edge[state + 1];
    const graph_edge *begin = first_from(of->edges + of->first_edge[state], end, action);
    return (edge_range){begin, first_from(begin, end, action + 1)};
}

void lts_close(arena *arena, const lts *of, index_vec *states, uint64_t *is_listed)
{
    vec_each (state, states)
        bits_add(is_listed, *state);
    for (size_t i = 0; i < states->count; i++) {
        uint32_t state = states->items[i];
        budget_spend(arena_budget(arena), 1 + lts_degree(of, state));
        lts_each_edge (edge, of, state) {
            if (lts_is_unseen(of, state, edge) && !bits_has(is_listed, edge->target)) {
                bits_add(is_listed, edge->target);
                vec_push(arena, states, edge->target);
            }
        }
    }
    vec_each (state, states)
        bits_remove(is_listed, *state);
}

static bool is_of_kind(graph_edge edge, incoming_kind kind)
{
    return kind !=
           (edge.action == SILENT_ACTION ? INCOMING_VISIBLE_STATES : INCOMING_SILENT_STATES);
}

incoming lts_incoming(arena *arena, const lts *of, incoming_kind kind)
{
    uint32_t *first = arena_array(arena, uint32_t, (size_t)of->state_count + 1);
    for (uint32_t i = 0; i < lts_edge_count(of); i++)
        if (is_of_kind(of->edges[i], kind))
            first[of->edges[i].target]++;
    for (uint32_t state = 0; state < of->state_count; state++)
        first[state + 1] += first[state];
    uint32_t *items = arena_array(arena, uint32_t, first[of->state_count]);
    for (uint32_t state = of->state_count; state-- > 0;) {
        budget_spend(arena_budget(arena), 1);
        for (uint32_t i = of->first_edge[state + 1]; i-- > of->first_edge[state];)
            if (is_of_kind(of->edges[i], kind))
                items[--first[of->edges[i].target]] = kind == INCOMING_EDGES ? i : state;
    }
    return (incoming){first, items};
}

uint32_t *lts_sources(arena *arena, const lts *of)
{
    uint32_t *sources = arena_array(arena, uint32_t, lts_edge_count(of));
    for (uint32_t state = 0; state < of->state_count; state++)
        for (uint32_t i = of->first_edge[state]; i < of->first_edge[state + 1]; i++)
            sources[i] = state;
    return sources;
}
