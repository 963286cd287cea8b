#include "engine/label/product.h"

#include <string.h>

#include "engine/label/cycles.h"

#define NO_STEP UINT32_MAX

enum {
    PAGE_STATES = 1024,
    LOOKAHEAD = 4, /* nodes whose memory is fetched early, in each of three stages */
};

/* A way into a state of the automaton that accepts whatever follows. */
typedef struct {
    const automaton_edge *edge;
    uint32_t step; /* NO_STEP if any will do */
} finish;

typedef struct {
    uint32_t first_move; /* the edges of all states are numbered in one row */
    bool is_sink;
    uint32_t **pages; /* by state of the board: 1 more than the node, or 0 */
} watcher_state;

struct product {
    arena *arena;
    board *on;
    observer watching;
    uint64_t step_atoms;
    const uint64_t *fair;
    watcher_state *watchers;
    VEC(uint64_t) marks;
    index_vec state, watcher, first; /* by node */
    index_vec target, step, move;    /* by arc */
    index_vec finishers;             /* these nodes get no arcs */
    index_vec allowed;
};

uint64_t observer_letter(const observer *of, bool by_step, uint32_t state_or_step)
{
    uint64_t letter = 0;
    for (size_t i = 0; i < of->automaton->atoms.count; i++)
        if (of->atoms[i] && of->atoms[i]->is_by_step == by_step)
            letter |= (uint64_t)bits_has(of->atoms[i]->bits, state_or_step) << i;
    return letter;
}

product *product_new(board *on, arena *arena, const observer *watching)
{
    const automaton *by = watching->automaton;
    product *made = arena_new(arena, product);
    *made = (product){arena, on, *watching, .fair = board_fair_states(on)};
    for (size_t i = 0; i < by->atoms.count; i++)
        made->step_atoms |= (uint64_t)(watching->atoms[i] && watching->atoms[i]->is_by_step) << i;
    made->watchers = arena_array(arena, watcher_state, by->states.count);
    for (uint32_t i = 0; i < by->states.count; i++) {
        made->watchers[i].first_move = (uint32_t)made->marks.count;
        made->watchers[i].is_sink = automaton_is_sink(by, i);
        vec_each (edge, &by->states.items[i].edges)
            vec_push(arena, &made->marks, edge->marks);
    }
    return made;
}

uint32_t product_node(product *of, uint32_t state, uint32_t watcher)
{
    watcher_state *watching = &of->watchers[watcher];
    uint32_t count = of->on->web.shape.count;
    if (!watching->pages)
        watching->pages = arena_array(of->arena, uint32_t *, count / PAGE_STATES + 1);
    uint32_t **page = &watching->pages[state / PAGE_STATES];
    if (!*page)
        *page = arena_array(of->arena, uint32_t, count < PAGE_STATES ? count : PAGE_STATES);
    uint32_t *number = &(*page)[state % PAGE_STATES];
    if (!*number) {
        vec_push(of->arena, &of->state, state);
        vec_push(of->arena, &of->watcher, watcher);
        *number = (uint32_t)of->state.count;
    }
    return *number - 1;
}

static bool allows_step(const product *of, const automaton_edge *edge, uint32_t step)
{
    if (!((edge->must | edge->must_not) & of->step_atoms))
        return true;
    uint64_t letter = observer_letter(&of->watching, true, step);
    return automaton_edge_allows(edge, letter | (edge->must & ~of->step_atoms));
}

/* Leaves in `allowed` the automaton's other edges that the state allows. */
static finish find_finish(product *of, uint32_t node)
{
    const digraph *shape = &of->on->web.shape;
    uint32_t state = of->state.items[node];
    const automaton_state *at = &of->watching.automaton->states.items[of->watcher.items[node]];
    uint64_t letter = observer_letter(&of->watching, false, state);
    finish found = {0};
    of->allowed.count = 0;
    for (uint32_t i = 0; i < at->edges.count && bits_has(of->fair, state); i++) {
        const automaton_edge *edge = &at->edges.items[i];
        if (!automaton_edge_allows(edge, letter | (edge->must & of->step_atoms)))
            continue;
        if (!of->watchers[edge->target].is_sink) {
            vec_push(of->arena, &of->allowed, i);
            continue;
        }
        if (!((edge->must | edge->must_not) & of->step_atoms))
            return (finish){edge, NO_STEP};
        for (uint32_t step = shape->first[state]; step < shape->first[state + 1]; step++)
            if (!found.edge && bits_has(of->fair, shape->target[step]) &&
                allows_step(of, edge, step))
                found = (finish){edge, step};
    }
    return found;
}

static void add_arcs(product *of, uint32_t node)
{
    const digraph *shape = &of->on->web.shape;
    uint32_t state = of->state.items[node], watcher = of->watcher.items[node];
    size_t count = of->target.count;
    size_t most = count + of->allowed.count * (shape->first[state + 1] - shape->first[state]);
    if (most >= INT32_MAX)
        budget_stop(arena_budget(of->arena), STOP_MEMORY);
    budget_spend(arena_budget(of->arena), 1 + (most - count) / 2);
    vec_reserve(of->arena, &of->target, most);
    vec_reserve(of->arena, &of->step, most);
    vec_reserve(of->arena, &of->move, most);
    vec_each (index, &of->allowed) {
        const automaton_edge *edge =
            &of->watching.automaton->states.items[watcher].edges.items[*index];
        for (uint32_t step = shape->first[state]; step < shape->first[state + 1]; step++) {
            if (!allows_step(of, edge, step))
                continue;
            of->target.items[count] = product_node(of, shape->target[step], edge->target);
            of->step.items[count] = step;
            of->move.items[count++] = of->watchers[watcher].first_move + *index;
        }
    }
    of->target.count = of->step.count = of->move.count = count;
}

/* It guesses that the automaton will stay in its state, as it mostly does. */
static inline void fetch_ahead(const product *of, size_t node)
{
    const digraph *shape = &of->on->web.shape;
    size_t near = node + LOOKAHEAD, middle = near + LOOKAHEAD, far = middle + LOOKAHEAD;
    if (far >= of->state.count)
        return;
    __builtin_prefetch(&shape->first[of->state.items[far]]);
    __builtin_prefetch(&shape->target[shape->first[of->state.items[middle]]]);
    uint32_t state = of->state.items[near], **pages = of->watchers[of->watcher.items[near]].pages;
    for (uint32_t step = shape->first[state]; step < shape->first[state + 1]; step++)
        if (pages[shape->target[step] / PAGE_STATES])
            __builtin_prefetch(
                &pages[shape->target[step] / PAGE_STATES][shape->target[step] % PAGE_STATES]);
}

/* Breadth first, so that the first finisher is a nearest one. */
static web explore(product *of, bool stops_at_finisher)
{
    for (uint32_t node = 0; node < of->state.count; node++) {
        vec_push(of->arena, &of->first, (uint32_t)of->target.count);
        if (stops_at_finisher && of->finishers.count)
            continue;
        fetch_ahead(of, node);
        if (find_finish(of, node).edge)
            vec_push(of->arena, &of->finishers, node);
        else
            add_arcs(of, node);
    }
    vec_push(of->arena, &of->first, (uint32_t)of->target.count);
    return (web){.arena = of->arena,
                 .shape = {(uint32_t)of->state.count, of->first.items, of->target.items},
                 .state = of->state.items,
                 .step = of->step.items,
                 .move = of->move.items,
                 .marks = of->marks.items,
                 .all_marks = automaton_all_marks(of->watching.automaton)};
}

/* A safety property that holds leaves no arc with a mark, and so needs no search. */
static fair_cycles find_accepting_cycles(product *of, const web *in)
{
    uint64_t seen = 0;
    for (size_t arc = 0; arc < of->move.count && seen != in->all_marks; arc++)
        seen |= of->marks.items[of->move.items[arc]];
    if (seen != in->all_marks)
        return (fair_cycles){.core = bits_new(of->arena, in->shape.count)};
    return find_fair_cycles(of->on, of->arena, in, NULL);
}

const uint64_t *product_accepting(product *of)
{
    web whole = explore(of, false);
    uint64_t *accepting = find_accepting_cycles(of, &whole).core;
    vec_each (node, &of->finishers)
        bits_add(accepting, *node);
    web_close_backwards(&whole, NULL, accepting);
    return accepting;
}

/* The automaton often needs several rounds of a loop, or a part of one before it. */
static void tighten(route *lasso)
{
    const uint32_t *cycle = &lasso->arcs.items[lasso->loop];
    size_t length = lasso->arcs.count - lasso->loop, period = 1;
    while (length % period || memcmp(cycle, cycle + period, (length - period) * sizeof *cycle) != 0)
        period++;
    lasso->arcs.count = lasso->loop + period;
    while (lasso->loop && lasso->arcs.items[lasso->loop - 1] == vec_last(&lasso->arcs)) {
        lasso->loop--;
        lasso->arcs.count--;
    }
}

bool product_find_route(product *of, route *found, const automaton_edge **last)
{
    index_vec starts = {0};
    for (uint32_t node = 0; node < of->state.count; node++)
        vec_push(of->arena, &starts, node);
    web whole = explore(of, true);
    fair_cycles cycles = {0};
    if (of->finishers.count) {
        cycles.core = bits_new(of->arena, whole.shape.count);
        bits_add(cycles.core, of->finishers.items[0]);
    } else {
        cycles = find_accepting_cycles(of, &whole);
    }
    *found = (route){.loop = NO_LOOP};
    if (!seek_node(&(seeker){of->arena, .in = &whole}, &starts, cycles.core, found))
        return false;
    finish ending = {NULL, NO_STEP};
    if (of->finishers.count)
        ending = find_finish(of, found->end);
    else
        close_fair_cycle(of->on, of->arena, &whole, &cycles, found);
    vec_each (arc, &found->arcs)
        *arc = whole.step[*arc];
    if (ending.step != NO_STEP)
        vec_push(of->arena, &found->arcs, ending.step);
    if (found->loop != NO_LOOP)
        tighten(found);
    found->start = whole.state[found->start];
    found->end =
        found->arcs.count ? of->on->web.shape.target[vec_last(&found->arcs)] : found->start;
    *last = ending.step == NO_STEP ? ending.edge : NULL;
    return true;
}
