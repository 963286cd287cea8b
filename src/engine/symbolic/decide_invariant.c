#include "engine/symbolic/decide.h"

bool decide_reachable(const inquest *work, const expr *condition, literal bad, verdict verdict,
                      bool wants_trace)
{
    symbolic_system *system = work->system;
    const relation *steps = NULL;
    bdd goal = space_literal(system->space, bad);
    if (circuit_reads_step(system->space->blaster->circuit, system->space->budget, condition))
        goal = system_step_sources(system, work->scratch, goal, &steps);
    goal_search search = system_search(system, work->scratch, goal);
    if (!search.is_reached)
        return false;
    work->answer->verdict = verdict;
    if (wants_trace) {
        path *run = system_shortest_run(system, &search);
        if (steps)
            path_add_step(run, steps, BDD_TRUE);
        work->answer->trace = system_trace(system, work->results, run);
    }
    return true;
}

void decide_invariant(const inquest *work)
{
    const expr *condition = work->asked->formula->condition;
    literal bad = aig_not(blast_condition(work->system->space->blaster, condition));
    if (!decide_reachable(work, condition, bad, VERDICT_FAILS, work->wishes.counterexample))
        work->answer->verdict = VERDICT_HOLDS;
}
