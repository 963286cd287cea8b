#include "engine/symbolic/sieve.h"

#include "base/stress.h"

enum {
    LEAST_PARTS = UNLESS_STRESSED(32, 2), /* of a part that is itself taken apart */
    MOST_LEVELS = 3,
};

/* Those of a conjunction, or else the negations of those of a disjunction. */
static literal_vec parts_of(aig *graph, arena *arena, literal whole, bool *is_union)
{
    literal_vec parts = aig_flatten(graph, arena, &(literal_vec){&whole, 1, 1});
    *is_union = parts.count == 1;
    whole = aig_not(whole);
    return *is_union ? aig_flatten(graph, arena, &(literal_vec){&whole, 1, 1}) : parts;
}

static bdd sift(space *space, bdd states, literal condition, unsigned level)
{
    bdd_manager *bdds = space->bdds;
    aig *graph = space->blaster->graph;
    arena *scratch = arena_open_scratch(space->budget);
    bdd_frame frame = bdd_enter(bdds);
    bool is_union;
    literal_vec parts = parts_of(graph, scratch, condition, &is_union), small = {0}, large = {0};
    vec_each (part, &parts) {
        literal each = is_union ? aig_not(*part) : *part;
        bool is_large = level < MOST_LEVELS &&
                        parts_of(graph, scratch, each, &(bool){false}).count >= LEAST_PARTS;
        vec_push(scratch, is_large ? &large : &small, each);
    }
    const bdd_vec *diagrams = space_translate(space, scratch, &small);
    bdd found = is_union ? BDD_FALSE : states;
    for (size_t i = 0; i < small.count + large.count && (is_union || found != BDD_FALSE); i++) {
        bdd from = is_union ? states : found;
        bdd kept = i < small.count ? bdd_and(bdds, from, diagrams->items[i])
                                   : sift(space, from, large.items[i - small.count], level + 1);
        found = bdd_leave(bdds, frame, is_union ? bdd_or(bdds, found, kept) : kept);
    }
    arena_close(scratch);
    return found;
}

static bdd sift_reached(symbolic_system *system, bdd reached, const expr *condition)
{
    space *space = system->space;
    return condition ? sift(space, reached, blast_condition(space->blaster, condition), 0)
                     : reached;
}

bool symbolic_spread(symbolic_engine *engine, uint64_t effort)
{
    closure *reach = system_reach(symbolic_whole_system(engine));
    for (uint64_t before = reach->spent; !reach->is_complete && reach->spent - before < effort;)
        closure_advance(reach);
    return reach->is_complete;
}

bool symbolic_meets(symbolic_engine *engine, const expr *condition, arena *results, trace **run)
{
    symbolic_system *system = symbolic_whole_system(engine);
    bdd goal = sift_reached(system, closure_states(system_reach(system)), condition);
    if (goal != BDD_FALSE && run) {
        arena *scratch = arena_open_scratch(system->space->budget);
        goal_search search = system_search(system, scratch, goal);
        *run = system_trace(system, results, system_shortest_run(system, &search));
        arena_close(scratch);
    }
    return goal != BDD_FALSE;
}

const char *symbolic_count_where(symbolic_engine *engine, const expr *condition, arena *results)
{
    symbolic_system *system = symbolic_whole_system(engine);
    arena *scratch = arena_open_scratch(system->space->budget);
    index_vec variables = {0}, auxiliary = {0};
    vec_each (bit, &system->netlist->state_bits) {
        uint32_t pair = system->space->pair_of.items[*bit];
        if (*bit < system->space->blaster->bit_count)
            vec_push(scratch, &variables, bdd_current(pair));
        else
            vec_push(scratch, &auxiliary, pair);
    }
    bdd counted = sift_reached(system, closure_finish(system_reach(system)), condition);
    bdd states = space_forget(system->space, counted, BDD_TRUE, &auxiliary);
    mpz_srcptr total = bdd_census_total(bdd_census_new(system->bdds, scratch, states, &variables));
    char *digits =
        mpz_get_str(arena_allocate(results, 1, mpz_sizeinbase(total, 10) + 2), 10, total);
    arena_close(scratch);
    return digits;
}
