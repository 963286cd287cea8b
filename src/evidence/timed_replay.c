#include "evidence/timed_replay.h"

#include <string.h>

typedef struct {
    budget *budget;
    const stage *stage;
    const staged_query *asked;
    const timed_run *run;
    timeline line; /* of the visit that is being checked */
} umpire;

static bool is_same_instant(const stage *on, instant first, instant second)
{
    bool is_same = mpq_equal(first.time, second.time);
    for (uint32_t i = 0; i < on->clock_count; i++)
        is_same &= mpq_equal(first.clocks[i], second.clocks[i]) != 0;
    return is_same;
}

static delay_set moment(const umpire *by, rational delay)
{
    return delays_between(by->line.arena, delay, delay);
}

static bool has_value(umpire *by, const probe *asked, bool value, delay_set throughout)
{
    return !asked || !delays_without(by->line.arena, throughout,
                                     timeline_where(&by->line, asked, value, throughout))
                          .count;
}

static void check_region(umpire *by, size_t number)
{
    const timed_run *run = by->run;
    const visit *at = &run->visits.items[number];
    rational begins = at->entered.clocks[0];
    if (run->trigger_delay && number == run->trigger) {
        begins = run->trigger_delay;
        budget_require(by->budget,
                       mpq_sgn(begins) >= 0 && mpq_cmp(begins, at->delay) <= 0 &&
                           has_value(by, by->asked->p, true, moment(by, begins)),
                       "the premise of leads-to is false where a trace says that it holds");
    }
    arena *arena = by->line.arena;
    delay_set stay =
        at->action != NO_ACTION
            ? delays_between(arena, begins, at->delay)
            : delays_in_both(arena, by->line.allowed, delays_from(arena, (cut){begins, false}));
    budget_require(by->budget, has_value(by, by->asked->target, by->asked->value, stay),
                   "a trace leaves the region that it must stay in");
}

/* Returns the fault of the action, if it has one. */
static mishap check_action(umpire *by, const visit *at)
{
    const stage *on = by->stage;
    const timed_run *run = by->run;
    budget_require(by->budget,
                   composer_action(on->composer, at->action) &&
                       delays_contain(timeline_takeable(&by->line, at->action), at->delay),
                   "a trace has a step that the model forbids");
    const arrival *next = stage_fire(on, at->action);
    bool is_last = at == &vec_last(&run->visits);
    budget_require(by->budget,
                   !next->sojourn.mishap.site != (is_last && run->ending == ENDING_FAULT),
                   "a trace is wrong about a run-time error");
    if (!is_last) {
        arena *arena = by->line.arena;
        instant entered =
            instant_reset(arena, on, timeline_after(arena, &by->line, at->delay), next);
        budget_require(by->budget,
                       memcmp(next->state, at[1].state, on->state_bytes) == 0 &&
                           is_same_instant(on, entered, at[1].entered),
                       "a step of a trace does not lead to its next state");
    } else if (run->ending != ENDING_FAULT) {
        budget_require(
            by->budget,
            run->ending == ENDING_LOOP &&
                (run->loop_is_partial ||
                 memcmp(next->state, run->visits.items[run->loop].state, on->state_bytes) == 0),
            "the loop of a trace does not close");
    }
    return next->sojourn.mishap;
}

static mishap find_query_fault(umpire *by, delay_set end)
{
    const staged_query *asked = by->asked;
    composer *steps = by->stage->composer;
    if (has_value(by, asked->p, true, end))
        vec_each (entry, &asked->measures)
            composer_evaluate(steps, *entry, &steps->observed, &by->line.mishap);
    has_value(by, asked->q, true, end);
    budget_require(by->budget, by->line.mishap.site, "a trace ends where its query does not fault");
    return by->line.mishap;
}

static mishap check_end(umpire *by, const visit *last)
{
    ending how = by->run->ending;
    delay_set end = moment(by, last->delay);
    bool is_bounded = delays_are_bounded(by->line.allowed);
    if (how == ENDING_BAD_QUERY)
        return find_query_fault(by, end);
    if (how == ENDING_GOAL)
        budget_require(by->budget,
                       !by->asked || has_value(by, by->asked->target, by->asked->value, end),
                       "a trace does not end in its goal");
    else if (how == ENDING_IDLE)
        budget_require(by->budget, !is_bounded, "a trace idles where time cannot pass for ever");
    else if (how == ENDING_STUCK)
        budget_require(by->budget,
                       is_bounded && delays_contain(timeline_deadlocked(&by->line), last->delay),
                       "a trace is not stuck at its end");
    else
        budget_require(by->budget, false, "a trace lacks its last step");
    return (mishap){0};
}

static mishap check_visit(umpire *by, size_t number)
{
    const timed_run *run = by->run;
    const visit *at = &run->visits.items[number];
    const mishap *own = &by->stage->composer->sojourn.mishap;
    if (own->site && run->ending == ENDING_FAULT && run->visits.count == 1)
        return *own;
    budget_require(by->budget, delays_contain(by->line.allowed, at->delay),
                   "a trace has a delay that the model forbids");
    if (ending_has_region(run->ending) && number >= run->trigger)
        check_region(by, number);
    if (at->action == NO_ACTION && number + 1 == run->visits.count)
        return check_end(by, at);
    return check_action(by, at);
}

mishap timed_replay(budget *budget, const stage *on, const staged_query *asked,
                    const timed_run *run)
{
    umpire by = {.budget = budget, .stage = on, .asked = asked, .run = run};
    mishap fault = {0};
    for (size_t i = 0; i < run->visits.count; i++) {
        arena *scratch = arena_open_scratch(budget);
        const visit *at = &run->visits.items[i];
        budget_require(budget,
                       i || (memcmp(at->state, on->initial, on->state_bytes) == 0 &&
                             is_same_instant(on, at->entered, instant_zero(scratch, on))),
                       "a trace does not start in the initial state");
        by.line = timeline_new(scratch, on, at->state, at->entered);
        fault = check_visit(&by, i);
        arena_close(scratch);
    }
    return fault;
}
