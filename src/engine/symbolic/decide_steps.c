/* The fewest and the most steps between two sets of states (Campos and Clarke). Only reachable
 * states with a fair path count. */
#include "engine/symbolic/ctl.h"
#include "engine/symbolic/decide.h"

typedef struct {
    bdd all, start, goal;
} endpoints;

static endpoints find_endpoints(const inquest *work)
{
    bdd_manager *bdds = work->system->bdds;
    ctl_labeller *labels = ctl_labeller_new(work->scratch, work->system);
    bdd reachable = closure_finish(system_reach(work->system));
    endpoints ends = {.all = bdd_and(bdds, reachable, label_fair_states(labels))};
    ends.start = bdd_and(bdds, ends.all, label(labels, work->asked->formula, true));
    ends.goal = bdd_and(bdds, ends.all, label(labels, work->asked->goal, true));
    return ends;
}

static void answer(const inquest *work, int64_t steps)
{
    *work->answer = (outcome){.verdict = VERDICT_VALUE, .steps = steps};
}

void decide_minimum(const inquest *work)
{
    endpoints ends = find_endpoints(work);
    path *shortest = path_new(work->scratch, system_relation(work->system), ends.start);
    bool exists = path_add_shortest(shortest, ends.goal, ends.all);
    answer(work, exists ? (int64_t)shortest->positions.count - 1 : STEPS_INFINITE);
}

/* A cycle that avoids the goal makes it infinite, even if the cycle is not fair. */
void decide_maximum(const inquest *work)
{
    bdd_manager *bdds = work->system->bdds;
    endpoints ends = find_endpoints(work);
    if (ends.start == BDD_FALSE || ends.goal == BDD_FALSE) {
        answer(work, STEPS_UNDEFINED);
        return;
    }
    const relation *steps = system_relation(work->system);
    bdd region = bdd_without(bdds, ends.all, ends.goal);
    bdd waiting = close_under(steps, FORWARD, bdd_and(bdds, ends.start, region), region);

    /* After n rounds, `waiting` holds the states that n steps or more lead to. */
    bdd_frame frame = bdd_enter(bdds);
    int64_t rounds = 0;
    for (; waiting != BDD_FALSE; rounds++) {
        bdd later = bdd_and(bdds, waiting, relation_step(steps, FORWARD, waiting));
        if (later == waiting) {
            rounds = STEPS_INFINITE;
            break;
        }
        waiting = bdd_leave(bdds, frame, later);
    }
    answer(work, rounds);
}
