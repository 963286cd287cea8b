#include "engine/equivalence/silent.h"

#include "engine/equivalence/sets.h"

/* A state on the path of the search. */
typedef struct {
    uint32_t state, next_edge;
    uint32_t lowest; /* the earliest place on the stack that it is known to reach */
} visit;

/* Tarjan's search. A component is numbered after all that it leads to. */
typedef struct {
    arena *arena;
    const lts *system;
    uint32_t *component_of;
    uint32_t *places; /* on `stack`, from 1; NO_INDEX once the component is known */
    index_vec stack;
    VEC(visit) path;
    index_vec members; /* by ascending component */
    uint32_t component_count;
} search;

static void enter(search *all, uint32_t state)
{
    vec_push(all->arena, &all->stack, state);
    uint32_t place = all->places[state] = (uint32_t)all->stack.count;
    vec_push(all->arena, &all->path, (visit){state, all->system->first_edge[state], place});
}

static void leave(search *all)
{
    visit left = vec_pop(&all->path);
    if (left.lowest < all->places[left.state]) {
        visit *above = &vec_last(&all->path);
        above->lowest = left.lowest < above->lowest ? left.lowest : above->lowest;
        return;
    }
    while (all->stack.count >= left.lowest) {
        uint32_t member = vec_pop(&all->stack);
        all->places[member] = NO_INDEX;
        all->component_of[member] = all->component_count;
        all->members.items[all->members.count++] = member;
    }
    all->component_count++;
}

static void advance(search *all)
{
    visit *top = &vec_last(&all->path);
    for (uint32_t end = all->system->first_edge[top->state + 1]; top->next_edge < end;) {
        const graph_edge *edge = &all->system->edges[top->next_edge++];
        if (!lts_is_unseen(all->system, top->state, edge))
            continue;
        uint32_t place = all->places[edge->target];
        if (!place) {
            enter(all, edge->target);
            return;
        }
        top->lowest = place < top->lowest ? place : top->lowest;
    }
    leave(all);
}

lts collapse_silent_cycles(arena *arena, const lts *of, bool keeps_divergence, uint32_t *new_states)
{
    budget *budget = arena_budget(arena);
    struct arena *scratch = arena_open_scratch(budget);
    search all = {.arena = scratch, .system = of};
    all.component_of = new_states;
    all.places = arena_array(scratch, uint32_t, of->state_count);
    vec_reserve(scratch, &all.members, of->state_count);
    for (uint32_t root = 0; root < of->state_count; root++) {
        if (!all.places[root])
            enter(&all, root);
        for (; all.path.count; advance(&all))
            budget_spend(budget, 1);
    }

    graph_builder builder = {.graph = graph_new(arena)};
    graph_builder_reserve(&builder, lts_edge_count(of));
    uint32_t *origins = all.places;
    vec_each (member, &all.members) {
        budget_spend(budget, 1);
        uint32_t from = new_states[*member];
        origins[from] = *member;
        lts_each_edge (edge, of, *member) {
            uint32_t to = new_states[edge->target];
            if (edge->action != SILENT_ACTION || to != from)
                graph_builder_add(&builder, from, edge->action, to);
            else if (keeps_divergence)
                graph_builder_add(&builder, from, DIVERGENCE, to);
        }
    }
    lts made = lts_finish(&builder, all.component_count, of, origins);
    vec_each (state, &of->initial)
        vec_push(arena, &made.initial, new_states[*state]);
    arena_close(scratch);
    return made;
}

typedef struct {
    arena *scratch;
    const lts *system;
    graph_builder builder;
    uint64_t *is_listed;
    index_vec reached;
    move_vec moves;
} saturation;

static void add_closure(saturation *all, uint32_t from, uint32_t action)
{
    lts_close(all->scratch, all->system, &all->reached, all->is_listed);
    vec_each (state, &all->reached)
        graph_builder_add(&all->builder, from, action, *state);
}

static void saturate_state(saturation *all, uint32_t from)
{
    all->reached.count = all->moves.count = 0;
    vec_push(all->scratch, &all->reached, from);
    add_closure(all, from, SILENT_ACTION);
    vec_each (state, &all->reached)
        lts_each_edge (edge, all->system, *state)
            if (!lts_is_unseen(all->system, *state, edge))
                vec_push(all->scratch, &all->moves, pair_key(edge->action, edge->target));
    moves_normalise(&all->moves);
    for (size_t i = 0; i < all->moves.count;) {
        uint32_t action = move_action(all->moves.items[i]);
        all->reached.count = 0;
        for (; i < all->moves.count && move_action(all->moves.items[i]) == action; i++)
            vec_push(all->scratch, &all->reached, move_target(all->moves.items[i]));
        add_closure(all, from, action);
    }
}

lts saturate(arena *arena, const lts *of)
{
    saturation all = {.scratch = arena_open_scratch(arena_budget(arena)), .system = of};
    all.builder.graph = graph_new(arena);
    all.is_listed = bits_new(all.scratch, of->state_count);
    for (uint32_t state = 0; state < of->state_count; state++)
        saturate_state(&all, state);
    lts made = lts_finish(&all.builder, of->state_count, of, NULL);
    made.initial = of->initial;
    arena_close(all.scratch);
    return made;
}
