#include "evidence/timed_course.h"

#include <string.h>

#include "network/survey.h"

/* An engine may take states to be equal that differ in cells that cannot matter. Those mostly fall
 * into step within a round or two. */
enum {
    MOST_EXTRA_ROUNDS = 2
};

static void take(arena *arena, const stage *on, timed_run *run, action_id id)
{
    visit *last = &vec_last(&run->visits);
    budget_require(arena_budget(arena), composer_action(stage_visit(on, last->state), id),
                   "a path has an action that the model lacks");
    last->action = id;
    const cell *state = arena_copy(arena, stage_fire(on, id)->state, on->state_bytes);
    vec_push(arena, &run->visits, (visit){.state = state, .action = NO_ACTION});
}

static void add_guards(arena *arena, const predicate *of, code_vec *guards)
{
    if (!of)
        return;
    if (of->op == PREDICATE_GUARD)
        vec_push(arena, guards, of->guard);
    add_guards(arena, of->left, guards);
    add_guards(arena, of->right, guards);
}

static bool agree_where_live(budget *budget, const stage *on, const query *asked, const cell *first,
                             const cell *second)
{
    arena *scratch = arena_open_scratch(budget);
    code_vec observed = {0};
    add_guards(scratch, asked->p, &observed);
    add_guards(scratch, asked->q, &observed);
    const survey *known = survey_new(scratch, on->network, observed.items, observed.count);
    const blueprint *plan = on->composer->blueprint;
    bool agree = true;
    vec_each (each, &on->network->processes)
        agree &= first[blueprint_place(plan, each->address)] ==
                 second[blueprint_place(plan, each->address)];
    for (size_t i = 0; i < plan->addresses.count; i++)
        agree &= first[i] == second[i] || !survey_is_live(known, plan->addresses.items[i]);
    arena_close(scratch);
    return agree;
}

static bool comes_back(const stage *on, const timed_run *run)
{
    return memcmp(run->visits.items[run->loop].state, vec_last(&run->visits).state,
                  on->state_bytes) == 0;
}

/* Starts the loop later, until its state repeats in full, or else leaves it partial. */
static void close_loop(arena *arena, const stage *on, const query *asked, timed_run *run)
{
    size_t loop = run->loop, count = run->visits.count, length = count - 1 - loop;
    if (comes_back(on, run))
        return;
    budget_require(arena_budget(arena),
                   agree_where_live(arena_budget(arena), on, asked, run->visits.items[loop].state,
                                    vec_last(&run->visits).state),
                   "the loop of a path does not close");
    while (!comes_back(on, run) && run->loop - loop < MOST_EXTRA_ROUNDS * length)
        take(arena, on, run, run->visits.items[run->loop++].action);
    if (comes_back(on, run))
        return;
    run->loop = loop;
    run->visits.count = count;
    run->loop_is_partial = true;
}

timed_run timed_course(arena *arena, const stage *on, const staged_query *asked,
                       const timed_path *path)
{
    timed_run run = {.ending = path->ending, .loop = NO_LOOP};
    vec_push(arena, &run.visits, (visit){.state = on->initial, .action = NO_ACTION});
    vec_each (id, &path->actions)
        take(arena, on, &run, *id);
    if (path->ending == ENDING_LOOP) {
        budget_require(arena_budget(arena), path->loop < path->actions.count,
                       "the loop of a path is empty");
        run.loop = path->loop;
        close_loop(arena, on, asked->query, &run);
    }
    if (path->ending == ENDING_LOOP || (path->ending == ENDING_FAULT && path->actions.count))
        run.visits.count--;
    if (ending_has_region(path->ending) && asked->query->kind == QUERY_LEADS_TO) {
        budget_require(arena_budget(arena), path->trigger < run.visits.count,
                       "a path is triggered after its end");
        run.trigger = path->trigger;
        run.trigger_delay = rational_of(arena, 0);
    }
    return run;
}
