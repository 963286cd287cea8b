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

static product product_new(const inquest *work)
{
    symbolic_system *system = work->system;
    space *space = system->space;
    tableau observer =
        work->asked->automaton
            ? tableau_of_automaton(work->scratch, system->netlist, work->asked->automaton)
            : tableau_refuting(work->scratch, system->netlist, work->asked->formula);
    product made = {.system = system,
                    .graph = observed_graph(system, work->scratch, &observer, NULL),
                    .sets = bdd_roots(system->bdds, work->scratch, SET_COUNT)->items};
    bdd starts = space_conjoin(space, &observer.initial);
    made.sets[INITIAL] = bdd_and(system->bdds, system_initial(system), starts);
    made.sets[CARELESS_CORE] = system_care(system);
    made.reach = closure_new(work->scratch, made.graph->relation, FORWARD, made.sets[INITIAL],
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

/* `G p` is an invariant, except that a violation needs a fair path to go on along. */
static bool decide_as_invariant(const inquest *work)
{
    symbolic_system *system = work->system;
    const formula *read = work->asked->formula;
    if (read->op != FORMULA_GLOBALLY || read->bounds.present || !read->left->condition)
        return false;
    literal bad = aig_not(blast_condition(system->space->blaster, read->left->condition));
    bool is_final = system->is_unconstrained;
    if (decide_reachable(work, read->left->condition, bad,
                         is_final ? VERDICT_FAILS : VERDICT_UNKNOWN,
                         is_final && work->wishes.counterexample))
        return is_final;
    work->answer->verdict = VERDICT_HOLDS;
    return true;
}

void decide_ltl(const inquest *work)
{
    if (decide_as_invariant(work))
        return;
    product both = product_new(work);
    work->system->space->budget->progress.phase = "looking for a fair cycle";
    bdd region, core = find_fair_core(&both, &region);
    work->answer->verdict = core == BDD_FALSE ? VERDICT_HOLDS : VERDICT_FAILS;
    if (core == BDD_FALSE || !work->wishes.counterexample)
        return;
    path *lasso = path_new(work->scratch, both.graph->relation, both.sets[INITIAL]);
    path_add_lasso(lasso, both.graph, region, core);
    work->answer->trace = system_trace(work->system, work->results, lasso);
}
