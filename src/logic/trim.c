#include "logic/trim.h"

#include "base/components.h"

typedef struct {
    bool has_cycle, accepts, is_useful;
    uint64_t seen, needed; /* marks */
} component;

typedef struct {
    arena *scratch;
    const automaton *of;
    digraph shape;
    VEC(uint64_t) marks; /* by arc */
    uint32_t *component_of;
    component *components;
    uint32_t component_count;
} survey;

static void flatten(survey *all)
{
    index_vec first = {0}, target = {0};
    vec_push(all->scratch, &first, 0);
    vec_each (state, &all->of->states) {
        vec_each (edge, &state->edges) {
            vec_push(all->scratch, &target, edge->target);
            vec_push(all->scratch, &all->marks, edge->marks);
        }
        vec_push(all->scratch, &first, (uint32_t)target.count);
    }
    all->shape = (digraph){(uint32_t)all->of->states.count, first.items, target.items};
}

/* The components that remain without the edges that have a mark in `avoided`. */
static component *split(survey *all, arena *arena, uint64_t avoided, uint32_t *component_of)
{
    const digraph *shape = &all->shape;
    uint64_t *banned = bits_new(arena, all->marks.count);
    for (size_t arc = 0; arc < all->marks.count; arc++)
        if (all->marks.items[arc] & avoided)
            bits_add(banned, arc);
    uint32_t count = find_components(arena_budget(arena), shape, NULL, banned, component_of);
    if (!avoided)
        all->component_count = count;
    component *found = arena_array(arena, component, count);
    for (uint32_t state = 0; state < shape->count; state++) {
        for (uint32_t arc = shape->first[state]; arc < shape->first[state + 1]; arc++) {
            if (bits_has(banned, arc) || component_of[shape->target[arc]] != component_of[state])
                continue;
            found[component_of[state]].has_cycle = true;
            found[component_of[state]].seen |= all->marks.items[arc];
        }
    }
    return found;
}

static void find_useful(survey *all)
{
    index_vec *members = arena_array(all->scratch, index_vec, all->component_count);
    for (uint32_t state = 0; state < all->shape.count; state++)
        vec_push(all->scratch, &members[all->component_of[state]], state);
    for (uint32_t i = 0; i < all->component_count; i++) {
        component *each = &all->components[i];
        each->is_useful = each->accepts =
            each->has_cycle && each->seen == automaton_all_marks(all->of);
        each->needed = each->accepts ? each->seen : 0;
        vec_each (state, &members[i])
            vec_each (edge, &all->of->states.items[*state].edges)
                each->is_useful |= all->components[all->component_of[edge->target]].is_useful;
    }
}

/* A component needs a mark only if it has a cycle that meets all its other marks but not this. */
static void drop_where_implied(survey *all, uint64_t mark)
{
    arena *scratch = arena_open_scratch(arena_budget(all->scratch));
    uint32_t *part_of = arena_array(scratch, uint32_t, all->shape.count);
    const component *parts = split(all, scratch, mark, part_of);
    for (uint32_t i = 0; i < all->component_count; i++)
        all->components[i].needed &= ~mark;
    for (uint32_t state = 0; state < all->shape.count; state++) {
        component *whole = &all->components[all->component_of[state]];
        const component *part = &parts[part_of[state]];
        if (whole->accepts && part->has_cycle && !(whole->needed & ~part->seen))
            whole->needed |= mark;
    }
    arena_close(scratch);
}

static uint32_t count_marks(const survey *all)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < all->component_count; i++) {
        const component *each = &all->components[i];
        uint32_t count = (uint32_t)__builtin_popcountll(each->needed);
        if (each->is_useful && each->has_cycle && !each->accepts)
            count = 1;
        most = count > most ? count : most;
    }
    return most;
}

/* Each component numbers its marks afresh, and its edges have all that it does not use. */
static uint64_t renumbered(uint64_t marks, uint64_t needed)
{
    uint64_t lacking = 0, bit = 1;
    for (; needed; needed &= needed - 1, bit <<= 1)
        if (!(marks & needed & -needed))
            lacking |= bit;
    return ~lacking;
}

static uint32_t place_of(arena *scratch, index_vec *order, uint32_t *numbers, uint32_t state)
{
    if (!numbers[state]) {
        vec_push(scratch, order, state);
        numbers[state] = (uint32_t)order->count;
    }
    return numbers[state] - 1;
}

static automaton *copy_useful(survey *all, arena *arena, bool marks_bridges)
{
    const automaton *of = all->of;
    automaton *made = arena_new(arena, automaton);
    made->atoms = of->atoms;
    made->subformulas = of->subformulas;
    made->mark_count = count_marks(all);
    index_vec order = {0};
    uint32_t *numbers = arena_array(all->scratch, uint32_t, of->states.count);
    vec_each (state, &of->initial)
        if (all->components[all->component_of[*state]].is_useful && !numbers[*state])
            vec_push(arena, &made->initial, place_of(all->scratch, &order, numbers, *state));
    for (size_t i = 0; i < order.count; i++) {
        const automaton_state *old = &of->states.items[order.items[i]];
        const component *home = &all->components[all->component_of[order.items[i]]];
        automaton_state state = {.name = old->name};
        vec_each (edge, &old->edges) {
            const component *goal = &all->components[all->component_of[edge->target]];
            if (!goal->is_useful)
                continue;
            automaton_edge kept = *edge;
            kept.target = place_of(all->scratch, &order, numbers, edge->target);
            bool is_marked = goal == home ? home->accepts : marks_bridges;
            kept.marks = is_marked ? renumbered(edge->marks, goal == home ? home->needed : 0) : 0;
            kept.marks &= automaton_all_marks(made);
            vec_push(arena, &state.edges, kept);
        }
        vec_push(arena, &made->states, state);
    }
    if (!made->states.count) {
        vec_push(arena, &made->states, (automaton_state){0});
        vec_push(arena, &made->initial, 0);
    }
    return made;
}

automaton *automaton_trimmed(arena *arena, const automaton *of, bool marks_bridges)
{
    survey all = {.scratch = arena_open_scratch(arena_budget(arena)), .of = of};
    flatten(&all);
    all.component_of = arena_array(all.scratch, uint32_t, of->states.count);
    all.components = split(&all, all.scratch, 0, all.component_of);
    find_useful(&all);
    for (uint32_t i = 0; i < of->mark_count; i++)
        drop_where_implied(&all, UINT64_C(1) << i);
    automaton *made = copy_useful(&all, arena, marks_bridges);
    arena_close(all.scratch);
    return made;
}
