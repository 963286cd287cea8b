#include "engine/equivalence/basis.h"
#include "engine/equivalence/distinguish.h"
#include "engine/equivalence/silent.h"
#include "engine/equivalence/simulation.h"
#include "engine/equivalence/traces.h"

enum {
    LEFT,
    RIGHT,
};

/* Checking a formula takes a pass over the graph for each operator. */
static const uint64_t MOST_CHECKING_WORK = 2000000000;

enum {
    ALWAYS_CHECKED_SIZE = 1000,
    NEVER_CHECKED_SIZE = 30000,
};

typedef struct {
    arena *arena;
    const graph *both;
    uint32_t left_count;
    equivalence_request request;
    comparison *found;
    index_vec examples;
    quotient basis;
    index_vec initial[2]; /* classes, in ascending order */
} comparer;

static void decide(const comparer *all, bool is_related)
{
    all->found->is_decided = true;
    all->found->is_related = is_related;
}

static void explain(comparer *all, explainer with, side_teller *tell, int own)
{
    decide(all, false);
    uint64_t size =
        MOST_CHECKING_WORK / ((uint64_t)all->both->state_count + graph_edge_count(all->both));
    size = size < ALWAYS_CHECKED_SIZE ? ALWAYS_CHECKED_SIZE : size;
    with.pool = (modal_pool){.arena = all->arena,
                             .system = &all->basis.system,
                             .labelled = all->both,
                             .examples = all->examples.items,
                             .most_size = size < NEVER_CHECKED_SIZE ? size : NEVER_CHECKED_SIZE};
    with.is_symmetric = !relation_is_preorder(all->request.relation);
    explanation told = explain_sides(&with, tell, &all->initial[own], &all->initial[!own]);
    all->found->formula = told.formula;
    all->found->holds_on_left = told.holds_in_own == (own == LEFT);
}

/* The states of each class, where `merged` may join the classes of the basis. */
static state_link *list_members(const comparer *all, const uint32_t *merged)
{
    state_link *members = arena_array(all->arena, state_link, all->basis.system.state_count);
    for (uint32_t state = 0; state < all->both->state_count; state++) {
        uint32_t class = all->basis.class_of[state];
        if (class == NO_INDEX)
            continue;
        state_link *link = &members[merged ? merged[class] : class];
        if (state < all->left_count)
            vec_push(all->arena, &link->left, state);
        else
            vec_push(all->arena, &link->right, state - all->left_count);
    }
    return members;
}

static void add_link(const comparer *all, state_link added)
{
    if (added.left.count && added.right.count)
        vec_push(all->arena, &all->found->links, added);
}

static void link_classes(const comparer *all, const state_link *members, bool is_reversed)
{
    for (uint32_t class = 0; class < all->basis.system.state_count; class ++)
        add_link(all, (state_link){members[class].left, members[class].right, is_reversed});
}

/* ---- Bisimulations ---- */

static bool are_matched(const comparer *all, const distinction *known, int own)
{
    uint64_t *is_matched = bits_new(all->arena, known->history->block_count);
    vec_each (state, &all->initial[!own])
        bits_add(is_matched, known->block_of[*state]);
    vec_each (state, &all->initial[own])
        if (!bits_has(is_matched, known->block_of[*state]))
            return false;
    return true;
}

static int find_unmatched_side(const comparer *all, const distinction *known)
{
    return !are_matched(all, known, LEFT) ? LEFT : !are_matched(all, known, RIGHT) ? RIGHT : -1;
}

/* Returns the weak class of each class of the basis. */
static const uint32_t *refine_weakly(const comparer *all, distinction *known)
{
    lts *saturated = arena_new(all->arena, lts);
    *saturated = saturate(all->arena, &all->basis.system);
    bisimulation_request strongly = basis_of(all->request);
    strongly.kind = BISIMULATION_STRONG;
    strongly.remembers = true;
    quotient weak = bisimulation_quotient(all->arena, saturated, strongly);
    uint32_t *block_of = arena_array(all->arena, uint32_t, saturated->state_count);
    for (uint32_t state = 0; state < saturated->state_count; state++)
        block_of[state] = weak.block_of[weak.class_of[state]];
    *known = (distinction){weak.history, block_of, saturated};
    return weak.class_of;
}

static void compare_by_bisimulation(comparer *all)
{
    distinction known = {all->basis.history, all->basis.block_of, NULL};
    const uint32_t *merged = NULL;
    int side = find_unmatched_side(all, &known);
    /* Where it finds no silent step, branching refinement is strong, and so is weak. */
    if (side >= 0 && all->request.relation == RELATION_WEAK && known.history->is_branching) {
        merged = refine_weakly(all, &known);
        side = find_unmatched_side(all, &known);
    }
    if (side >= 0) {
        explain(all, (explainer){.tell = distinguish_pair, .context = &known}, distinguish_sides,
                side);
        return;
    }
    decide(all, true);
    if (all->request.wants_links)
        link_classes(all, list_members(all, merged), false);
}

/* ---- Simulations and traces ---- */

static void link_simulation(const comparer *all, const move_vec *pairs, bool is_reversed)
{
    const state_link *members = list_members(all, NULL);
    link_classes(all, members, is_reversed);
    vec_each (pair, pairs) {
        uint32_t left = is_reversed ? move_target(*pair) : move_action(*pair);
        uint32_t right = is_reversed ? move_action(*pair) : move_target(*pair);
        add_link(all, (state_link){members[left].left, members[right].right, is_reversed});
    }
}

static void compare_by_simulation(comparer *all, int side_count)
{
    move_vec pairs[2];
    for (int side = LEFT; side < side_count; side++) {
        game *played = game_new(all->arena, &all->basis.system,
                                all->request.relation == RELATION_READY_SIMULATION);
        if (!game_is_won(played, &all->initial[side], &all->initial[!side])) {
            explain(all, (explainer){.tell = game_tell_pair, .context = played}, game_tell_sides,
                    side);
            return;
        }
        pairs[side] = game_relation(played);
    }
    decide(all, true);
    for (int side = LEFT; all->request.wants_links && side < side_count; side++)
        link_simulation(all, &pairs[side], side == RIGHT);
}

static void compare_by_traces(comparer *all, int side_count, bool is_weak)
{
    for (int side = LEFT; side < side_count; side++) {
        trace_search *search = trace_search_new(all->arena, &all->basis.system, is_weak);
        if (!traces_are_included(search, &all->initial[side], &all->initial[!side])) {
            explain(all, (explainer){.context = search}, traces_tell_sides, side);
            return;
        }
    }
    decide(all, true);
}

void equivalence_compare(arena *arena, const graph *both, uint32_t left_count,
                         equivalence_request request, comparison *found)
{
    comparer all = {arena, both, left_count, request, found, .examples = {0}};
    lts whole = lts_of_graph(arena, both, &all.examples);
    bisimulation_request first = basis_of(request);
    first.remembers = request.relation <= RELATION_WEAK;
    all.basis = bisimulation_quotient(arena, &whole, first);
    vec_each (state, &both->initial)
        vec_push(arena, &all.initial[*state >= left_count], all.basis.class_of[*state]);
    states_normalise(&all.initial[LEFT]);
    states_normalise(&all.initial[RIGHT]);

    int side_count = relation_is_preorder(request.relation) ? 1 : 2;
    if (request.relation <= RELATION_WEAK)
        compare_by_bisimulation(&all);
    else if (request.relation <= RELATION_READY_SIMULATION)
        compare_by_simulation(&all, side_count);
    else
        compare_by_traces(&all, side_count,
                          request.relation == RELATION_WEAK_TRACE && lts_has_silent_edge(&whole));
}
