#include "engine/symbolic/ctl_star.h"

#include "engine/symbolic/observed.h"

static uint32_t variable_of(const space *space, uint32_t bit, bool is_next)
{
    uint32_t pair = space->pair_of.items[bit];
    return is_next ? bdd_primed(pair) : bdd_current(pair);
}

static bdd equal(bdd_manager *bdds, uint32_t variable, bdd value)
{
    return bdd_xor(bdds, bdd_not(bdd_variable(bdds, variable)), value);
}

/* ---- History ---- */

/* Adds a bit that is false at first, and then says whether the step before met `goal`, or met
 * `kept` while the bit was set. Returns the states where it is set. */
static bdd remember(ctl_labeller *labels, bdd kept, bdd goal)
{
    symbolic_system *system = labels->system;
    uint32_t bit = system->netlist->bit_count;
    system_relation(system);
    space_add_bits(system->space, &(index_vec){&bit, 1, 1});
    bdd before = bdd_variable(system->bdds, variable_of(system->space, bit, false));
    bdd after = bdd_or(system->bdds, goal, bdd_and(system->bdds, kept, before));
    bdd step = equal(system->bdds, variable_of(system->space, bit, true), after);
    labels->system = system_with_bit(system, labels->arena, bdd_not(before), step);
    return before;
}

static bdd once_within(ctl_labeller *labels, formula_bounds bounds, bdd goal)
{
    bdd found = bounds.low ? BDD_FALSE : goal;
    for (uint32_t distance = 1; distance <= bounds.high; distance++) {
        goal = remember(labels, BDD_FALSE, goal);
        if (distance >= bounds.low)
            found = bdd_or(labels->system->bdds, found, goal);
    }
    return found;
}

static bdd label_past(ctl_labeller *labels, const formula *read)
{
    bdd_manager *bdds = labels->system->bdds;
    bool is_strong =
        read->op == FORMULA_YESTERDAY || read->op == FORMULA_ONCE || read->op == FORMULA_SINCE;
    bdd kept = read->right ? label(labels, read->left, is_strong) : BDD_TRUE;
    bdd goal = label(labels, read->right ? read->right : read->left, is_strong), found;
    if (read->op == FORMULA_YESTERDAY || read->op == FORMULA_WEAK_YESTERDAY)
        found = remember(labels, BDD_FALSE, goal);
    else if (read->bounds.present)
        found = once_within(labels, read->bounds, goal);
    else
        found = bdd_or(bdds, goal, bdd_and(bdds, kept, remember(labels, kept, goal)));
    return is_strong ? found : bdd_not(found);
}

static void add_history(ctl_labeller *labels, map *seen, const formula *read)
{
    if (!read || read->condition || map_insert(labels->arena, seen, (uintptr_t)read)->number++)
        return;
    add_history(labels, seen, read->left);
    add_history(labels, seen, read->right);
    if (!formula_is_past(read) || tense_of(labels->tenses, read).looks_ahead)
        return;
    bdd_frame frame = bdd_enter(labels->system->bdds);
    label_as(labels, read, label_past(labels, read));
    bdd_leave(labels->system->bdds, frame, BDD_FALSE);
}

void ctl_star_prepare(ctl_labeller *labels, const formula *whole)
{
    labels->tenses = arena_new(labels->arena, tense_survey);
    *labels->tenses =
        (tense_survey){.arena = labels->arena, .circuit = labels->system->space->blaster->circuit};
    add_history(labels, &(map){0}, whole);
}

/* ---- Path formulas ---- */

bool ctl_star_is_general(ctl_labeller *labels, const formula *quantified)
{
    const formula *path = quantified->left;
    if (!labels->tenses)
        return false;
    return !formula_is_future(path) || !tense_is_state(tense_of(labels->tenses, path->left)) ||
           (path->right && !tense_is_state(tense_of(labels->tenses, path->right)));
}

/* In an observer, a bit stands in for each largest part that is labelled already. */
typedef struct {
    ctl_labeller *labels;
    arena *arena;
    netlist widened;
    map seen, literals;
    VEC(const formula *) parts;
} stand_ins;

static void find_stand_ins(stand_ins *all, const formula *read)
{
    if (!read || read->condition || map_insert(all->arena, &all->seen, (uintptr_t)read)->number++)
        return;
    if (tense_of(all->labels->tenses, read).looks_ahead) {
        find_stand_ins(all, read->left);
        find_stand_ins(all, read->right);
        return;
    }
    literal bit = aig_current(all->widened.blaster->graph, all->widened.bit_count++);
    map_insert(all->arena, &all->literals, (uintptr_t)read)->number = bit;
    vec_push(all->arena, &all->parts, read);
}

typedef struct {
    const fair_graph *graph;
    index_vec pairs; /* of the observer */
    bdd starts;      /* in the current frame */
} observation;

static observation observe(ctl_labeller *labels, arena *arena, const formula *quantified)
{
    symbolic_system *system = labels->system;
    stand_ins all = {labels, arena, .widened = *system->netlist};
    find_stand_ins(&all, quantified->left);
    vec_each (part, &all.parts)
        label_now(labels, *part, true);
    tableau observer = tableau_showing(arena, &all.widened, quantified->left,
                                       quantified->op == FORMULA_EXISTS, &all.literals);
    uint32_t first_bit = system->netlist->bit_count;
    for (uint32_t i = 0; i < all.parts.count; i++)
        vec_push(arena, &observer.bits, first_bit + i);
    system_relation(system);
    space_add_bits(system->space, &observer.bits);
    bdd_vec *ties = bdd_roots(system->bdds, arena, all.parts.count);
    for (uint32_t i = 0; i < all.parts.count; i++)
        ties->items[i] = equal(system->bdds, variable_of(system->space, first_bit + i, false),
                               label_now(labels, all.parts.items[i], true));
    observation made = {observed_graph(system, arena, &observer, ties),
                        .pairs = space_pairs(system->space, arena, &observer.bits)};
    made.starts = space_conjoin(system->space, &observer.initial);
    return made;
}

bdd ctl_star_states(ctl_labeller *labels, const formula *quantified)
{
    symbolic_system *system = labels->system;
    arena *scratch = arena_open_scratch(system->space->budget);
    observation both = observe(labels, scratch, quantified);
    bdd fair = fair_globally(both.graph, system_care(system));
    bdd states = space_forget(system->space, fair, both.starts, &both.pairs);
    arena_close(scratch);
    return states;
}

void ctl_star_add_lasso(ctl_labeller *labels, const formula *quantified, path *extended)
{
    bdd_manager *bdds = labels->system->bdds;
    arena *arena = extended->arena;
    observation both = observe(labels, arena, quantified);
    path *lasso =
        path_new(arena, both.graph->relation, bdd_and(bdds, path_end(extended), both.starts));
    bdd *core = bdd_roots(bdds, arena, 1)->items;
    *core = close_under(lasso->relation, FORWARD, path_end(lasso), BDD_TRUE);
    bdd region = bdd_keep(bdds, *core);
    shrink_to_fair_core(both.graph, core);
    path_add_lasso(lasso, both.graph, region, *core);
    extended->positions.count -= extended->positions.count > 0;
    extended->loop = extended->positions.count + lasso->loop;
    vec_each (position, &lasso->positions)
        vec_push(arena, &extended->positions, *position);
}
