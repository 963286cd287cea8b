/* LTL, by looking for a fair cycle in the product with an observer of the negated formula,
 * or of an automaton. */
#include "circuit/watcher.h"
#include "engine/symbolic/decide.h"
#include "engine/symbolic/observed.h"

enum {
    INITIAL,
    CORE,          /* shrinks within the product's reachable states */
    CARELESS_CORE, /* shrinks within the system's care set */
    SET_COUNT,
};

enum {
    ODDS_OVER_CARELESS = 8
};

typedef struct {
    symbolic_system *system;
    const fair_graph *graph;
    closure *reach;
    bdd *sets;
    bool careless_fails;
} product;

static product product_new(const inquest *work, arena *scratch, const formula *refuted)
{
    symbolic_system *system = work->system;
    space *space = system->space;
    tableau observer = work->asked->automaton
                           ? tableau_of_automaton(scratch, system->netlist, work->asked->automaton)
                           : tableau_refuting(scratch, system->netlist, refuted);
    product made = {.system = system,
                    .graph = observed_graph(system, scratch, &observer, NULL),
                    .sets = bdd_roots(system->bdds, scratch, SET_COUNT)->items};
    bdd starts = space_conjoin(space, &observer.initial);
    made.sets[INITIAL] = bdd_and(system->bdds, system_initial(system), starts);
    made.sets[CARELESS_CORE] = system_care(system);
    made.reach = made.graph->relation == system->relation
                     ? system_reach(system)
                     : closure_new(scratch, made.graph->relation, FORWARD, made.sets[INITIAL],
                                   BDD_TRUE, CLOSURE_FASTEST);
    return made;
}

static void decide_carelessly(void *argument)
{
    product *both = argument;
    bdd *core = &both->sets[CARELESS_CORE];
    shrink_to_fair_core(both->graph, core);
    bdd doomed = close_under(both->graph->relation, BACKWARD, *core, system_care(both->system));
    both->careless_fails = bdd_intersects(both->system->bdds, doomed, both->sets[INITIAL]);
}

/* A set as `shrink_to_fair_core` leaves it, which the initial states reach unless it is empty. Sets
 * `*region` to one that holds the runs that lead there. */
static bdd find_fair_core(product *both, bdd *region)
{
    underdog careless = {0};
    while (!both->reach->is_complete) {
        if (!underdog_is_due(&careless, both->reach->spent, ODDS_OVER_CARELESS)) {
            closure_advance(both->reach);
        } else if (underdog_run(&careless, both->system->space, decide_carelessly, both)) {
            *region = system_care(both->system);
            return both->careless_fails ? both->sets[CARELESS_CORE] : BDD_FALSE;
        }
    }
    bdd *core = &both->sets[CORE];
    *region = closure_states(both->reach);
    *core = bdd_and(both->system->bdds, *region, both->sets[CARELESS_CORE]);
    trim_forward(both->graph, core);
    shrink_to_fair_core(both->graph, core);
    return *core;
}

/* Whether a fair run breaks `refuted`, which then fails the property. */
static bool refute(const inquest *work, const formula *refuted)
{
    symbolic_system *system = work->system;
    arena *scratch = arena_open_scratch(system->space->budget);
    bdd_frame frame = bdd_enter(system->bdds);
    product both = product_new(work, scratch, refuted);
    system->space->budget->progress.phase = "looking for a fair cycle";
    bdd region, core = find_fair_core(&both, &region);
    if (core != BDD_FALSE)
        work->answer->verdict = VERDICT_FAILS;
    if (core != BDD_FALSE && work->wishes.counterexample) {
        path *lasso = path_new(scratch, both.graph->relation, both.sets[INITIAL]);
        path_add_lasso(lasso, both.graph, region, core);
        work->answer->trace = system_trace(system, work->results, lasso);
    }
    bdd_leave(system->bdds, frame, BDD_FALSE);
    arena_close(scratch);
    return core != BDD_FALSE;
}

static bool is_always(const formula *read)
{
    return read->op == FORMULA_GLOBALLY && !read->bounds.present;
}

/* `G p` is an invariant, except that a violation needs a fair path to go on along. Only the whole
 * of a property is shown to fail by a finite run. */
static bool refute_always(const inquest *work, const formula *read)
{
    symbolic_system *system = work->system;
    literal bad = aig_not(blast_condition(system->space->blaster, read->left->condition));
    bool is_final = system->is_unconstrained && read == work->asked->formula;
    return decide_reachable(work, read->left->condition, bad,
                            is_final ? VERDICT_FAILS : VERDICT_UNKNOWN,
                            is_final && work->wishes.counterexample) &&
           (is_final || refute(work, read));
}

/* One observer for n conjuncts could follow any of their subsets, so each gets its own. `always` is
 * a `G` that `read` stands under, or NULL. */
static bool refute_conjuncts(const inquest *work, const formula *read, const formula *always,
                             map *seen)
{
    if (map_insert(work->scratch, seen, (uintptr_t)read + (always != NULL))->number++)
        return false;
    if (!read->condition && read->op == FORMULA_AND)
        return refute_conjuncts(work, read->left, always, seen) ||
               refute_conjuncts(work, read->right, always, seen);
    if (is_always(read))
        return refute_conjuncts(work, read->left, read, seen);
    if (!always)
        return refute(work, read);
    formula part = *always;
    part.left = read;
    const formula *under = always->left == read ? always : &part;
    return read->condition ? refute_always(work, under) : refute(work, under);
}

void decide_ltl(const inquest *work)
{
    const property *asked = work->asked;
    if (asked->automaton ? !refute(work, NULL)
                         : !refute_conjuncts(work, asked->formula, NULL, &(map){0}))
        work->answer->verdict = VERDICT_HOLDS;
}
