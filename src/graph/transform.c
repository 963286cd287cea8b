#include "graph/transform.h"

#include <string.h>

#include "graph/builder.h"

static void append_labels(graph *to, name_table *names, const graph *added, uint32_t base)
{
    vec_each (label, &added->labels) {
        uint32_t number = name_intern(names, label->name, strlen(label->name))->id;
        if (number == to->labels.count)
            vec_push(to->arena, &to->labels,
                     (graph_label){label->name, bits_new(to->arena, to->state_count)});
        budget_spend(arena_budget(to->arena), added->state_count / 16);
        for (uint32_t state = 0; state < added->state_count; state++)
            if (bits_has(label->states, state))
                bits_add(to->labels.items[number].states, base + state);
    }
}

/* The edges before those of state `base` are in place. */
static void append_edges(graph *to, const graph *added, uint32_t base)
{
    uint32_t *actions = arena_array(to->arena, uint32_t, added->actions.by_id.count);
    vec_each (action, &added->actions.by_id)
        actions[(*action)->id] = name_intern(&to->actions, (*action)->text, (*action)->length)->id;
    uint32_t first = to->first_edge[base];
    for (uint32_t state = 0; state <= added->state_count; state++)
        to->first_edge[base + state] = first + added->first_edge[state];
    for (uint32_t i = 0; i < graph_edge_count(added); i++)
        to->edges[first + i] =
            (graph_edge){actions[added->edges[i].action], base + added->edges[i].target};
    vec_each (state, &added->initial)
        vec_push(to->arena, &to->initial, base + *state);
    budget_spend(arena_budget(to->arena), graph_edge_count(added) / 16);
}

graph *graph_join(arena *arena, const graph *left, const graph *right)
{
    size_t state_count = (size_t)left->state_count + right->state_count;
    size_t edge_count = (size_t)graph_edge_count(left) + graph_edge_count(right);
    if (state_count > GRAPH_MAX_COUNT || edge_count > GRAPH_MAX_COUNT)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    graph *made = graph_new(arena);
    made->state_count = (uint32_t)state_count;
    made->first_edge = arena_array(arena, uint32_t, state_count + 1);
    made->edges = arena_array(arena, graph_edge, edge_count);
    append_edges(made, left, 0);
    append_edges(made, right, left->state_count);
    name_table names = {.arena = arena};
    append_labels(made, &names, left, 0);
    append_labels(made, &names, right, left->state_count);
    return made;
}

graph *graph_hide(arena *arena, const graph *of, const bool *is_hidden)
{
    graph *made = arena_copy(arena, of, sizeof *of);
    made->arena = arena;
    made->edges = arena_array(arena, graph_edge, graph_edge_count(of));
    for (uint32_t i = 0; i < graph_edge_count(of); i++) {
        graph_edge edge = of->edges[i];
        made->edges[i] =
            (graph_edge){is_hidden[edge.action] ? SILENT_ACTION : edge.action, edge.target};
    }
    return made;
}

bool *graph_actions_taken(arena *arena, const graph *of)
{
    bool *is_taken = arena_array(arena, bool, of->actions.by_id.count);
    for (uint32_t i = 0; i < graph_edge_count(of); i++)
        is_taken[of->edges[i].action] = true;
    return is_taken;
}

const graph_label *graph_find_label(const graph *in, const char *name)
{
    vec_each (label, &in->labels)
        if (strcmp(label->name, name) == 0)
            return label;
    return NULL;
}

index_vec graph_reachable_states(arena *arena, const graph *of)
{
    uint64_t *is_reached = bits_new(arena, of->state_count);
    index_vec reached = {0};
    vec_reserve(arena, &reached, of->state_count);
    vec_each (state, &of->initial) {
        if (!bits_has(is_reached, *state))
            reached.items[reached.count++] = *state;
        bits_add(is_reached, *state);
    }
    for (size_t next = 0; next < reached.count; next++) {
        uint32_t state = reached.items[next];
        budget_spend(arena_budget(arena), 1);
        for (uint32_t i = of->first_edge[state]; i < of->first_edge[state + 1]; i++) {
            if (!bits_has(is_reached, of->edges[i].target))
                reached.items[reached.count++] = of->edges[i].target;
            bits_add(is_reached, of->edges[i].target);
        }
    }
    return reached;
}

typedef struct {
    const graph *whole;
    const uint32_t *states;
} restriction;

static const char *describe_restricted(const graph *of, arena *arena, uint32_t state)
{
    const restriction *made = of->origin;
    uint32_t original = made->states[state];
    return made->whole->describe ? made->whole->describe(made->whole, arena, original)
                                 : arena_format(arena, "%u", original);
}

graph *graph_restrict(arena *arena, const graph *of, const index_vec *states)
{
    uint32_t *places = arena_array(arena, uint32_t, of->state_count);
    for (uint32_t i = 0; i < states->count; i++)
        places[states->items[i]] = i;
    graph_builder builder = {.graph = graph_new(arena)};
    for (uint32_t place = 0; place < states->count; place++) {
        uint32_t state = states->items[place];
        budget_spend(arena_budget(arena), 1);
        for (uint32_t i = of->first_edge[state]; i < of->first_edge[state + 1]; i++)
            graph_builder_add(&builder, place, of->edges[i].action, places[of->edges[i].target]);
    }
    graph *made = graph_builder_finish(&builder, (uint32_t)states->count);
    made->actions = of->actions;
    made->silent_spelling = of->silent_spelling;
    made->describe = describe_restricted;
    made->origin = arena_copy(arena, &(restriction){of, states->items}, sizeof(restriction));
    vec_each (state, &of->initial)
        vec_push(arena, &made->initial, places[*state]);
    vec_each (label, &of->labels) {
        graph_label kept = {label->name, bits_new(arena, states->count)};
        for (uint32_t place = 0; place < states->count; place++)
            if (bits_has(label->states, states->items[place]))
                bits_add(kept.states, place);
        vec_push(arena, &made->labels, kept);
    }
    return made;
}

bool graph_has_terminal_state(const graph *in)
{
    for (uint32_t state = 0; state < in->state_count; state++)
        if (in->first_edge[state] == in->first_edge[state + 1])
            return true;
    return false;
}
