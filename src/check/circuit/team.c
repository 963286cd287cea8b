#include "check/circuit/team.h"

#include "base/stress.h"
#include "check/circuit/race.h"
#include "check/circuit/settle.h"
#include "check/circuit/turns.h"
#include "check/circuit/worker.h"

static const double HIRING_SECONDS = UNLESS_STRESSED(0.05, 0);

/* A helper's head start is at most the age of the check when the lead joins it. Once the check is
 * this many times as old, the race can gain too little to be worth a core. */
static const double RACE_AGE_FACTOR = 4;

/* Parts of the memory limit. */
enum {
    HIRING_MEMORY_SHARE = 8,
    LEAVING_MEMORY_SHARE = 2,
};

typedef struct {
    struct team *team;
    worker worker;
    budget budget;
    pthread_t thread;
    stop_reason reason;
} helper;

typedef struct team {
    inquiry *inquiry;
    race *race;
    task_queue waiting;
    void (*outer_poll)(budget *budget, void *argument);
    void *outer_argument;

    helper *helpers;
    size_t most_helpers, hired_count, joined_count;
    atomic_size_t active_count;
    double last_hiring;
    atomic_bool is_dismissed;
} team;

static bool memory_exceeds(const budget *budget, size_t share)
{
    return atomic_load(&budget->limits->memory_used) > budget->limits->memory_limit / share;
}

/* Whether a worker may take another turn after one that ended so. */
static bool may_go_on(const worker *worker, stop_reason reason)
{
    bool was_overtaken =
        reason == STOP_CANCELLED && !atomic_load(&worker->budget->limits->cancelled);
    return reason == STOP_NONE || reason == STOP_ALLOWANCE || was_overtaken;
}

/* Helpers */

static void poll_helper(budget *budget, void *argument)
{
    const helper *polled = argument;
    const task *current = polled->worker.current;
    if (polled->team->is_dismissed || memory_exceeds(budget, LEAVING_MEMORY_SHARE) ||
        (current && current->is_taken_over))
        budget_stop(budget, STOP_MEMORY); /* which ends the helper, and frees its engine */
    worker_stop_if_overtaken(&polled->worker);
}

static void help(void *argument)
{
    helper *hired = argument;
    worker *worker = &hired->worker;
    hired->reason = worker_prepare(worker);
    if (!worker->engine || worker->inquiry->faults.trace)
        return; /* a fault is for the lead to report */
    while (may_go_on(worker, hired->reason)) {
        uint64_t allowance = begin_turn(worker, &hired->team->waiting, false);
        if (!allowance)
            return;
        hired->reason = take_turn(worker, &hired->team->waiting, allowance, false);
    }
}

static void *run_helper(void *argument)
{
    helper *hired = argument;
    budget_run_deep(&hired->budget, help, hired);
    worker_drop_engine(&hired->worker);
    hired->team->active_count--;
    return NULL;
}

static void hire_if_due(team *team)
{
    inquiry *inquiry = team->inquiry;
    if (team->hired_count == team->most_helpers || team->is_dismissed ||
        clock_seconds() - team->last_hiring < HIRING_SECONDS)
        return;
    team->last_hiring = clock_seconds();
    pthread_mutex_lock(&inquiry->docket->lock);
    size_t unsettled = inquiry->task_count - inquiry->docket->settled_count;
    pthread_mutex_unlock(&inquiry->docket->lock);
    if (unsettled <= team->hired_count + 1 ||
        memory_exceeds(inquiry->budget, HIRING_MEMORY_SHARE) ||
        1 + team->active_count + race_cores(team->race) >= inquiry->threads)
        return;
    helper *hired = &team->helpers[team->hired_count];
    *hired = (helper){.team = team, .worker = {.inquiry = inquiry, .budget = &hired->budget}};
    hired->budget =
        (budget){.limits = inquiry->budget->limits, .on_poll = poll_helper, .poll_argument = hired};
    team->active_count++;
    if (pthread_create(&hired->thread, NULL, run_helper, hired) == 0)
        team->hired_count++;
    else
        team->active_count--;
}

/* For good. Returns whether there were any. */
static bool dismiss_helpers(team *team)
{
    bool had_helpers = team->joined_count < team->hired_count;
    team->is_dismissed = true;
    while (team->joined_count < team->hired_count)
        pthread_join(team->helpers[team->joined_count++].thread, NULL);
    return had_helpers;
}

static void release_results(void *resource)
{
    const team *released = resource;
    for (size_t i = 0; i < released->hired_count; i++)
        arena_close(released->helpers[i].worker.results);
}

/* The lead */

static void end_long_race(const inquiry *inquiry)
{
    task *raced = inquiry->lead.current;
    if (raced && raced->race_started > 0 &&
        clock_seconds() - inquiry->docket->started >
            RACE_AGE_FACTOR * (raced->race_started - inquiry->docket->started))
        raced->is_taken_over = true;
}

static void poll_lead(budget *budget, void *argument)
{
    team *led = argument;
    const task *current = led->inquiry->lead.current;
    led->inquiry->docket->current = current ? &current->result->property : NULL;
    hire_if_due(led);
    end_long_race(led->inquiry);
    race_poll(led->race, led->active_count);
    if (led->outer_poll)
        led->outer_poll(budget, led->outer_argument);
    worker_stop_if_overtaken(&led->inquiry->lead);
}

static void lead(void *argument)
{
    team *led = argument;
    worker *worker = &led->inquiry->lead;
    stop_reason reason = led->inquiry->uses_bdds ? worker_prepare(worker) : STOP_NONE;
    if (reason == STOP_MEMORY && dismiss_helpers(led))
        reason = worker_prepare(worker);
    if (reason != STOP_NONE && reason != STOP_MEMORY)
        budget_stop(worker->budget, reason);
    race_until_faults(led->race);
    settle_faults(led->inquiry->docket, led->inquiry->faults);

    for (uint64_t allowance; (allowance = begin_turn(worker, &led->waiting, true));) {
        bool is_alone = led->is_dismissed || !led->most_helpers;
        reason = take_turn(worker, &led->waiting, allowance, is_alone);
        if (reason == STOP_MEMORY)
            dismiss_helpers(led);
        else if (!may_go_on(worker, reason))
            budget_stop(worker->budget, reason);
    }
    race_to_the_end(led->race);
}

static team *team_new(inquiry *inquiry)
{
    team *made = arena_new(inquiry->arena, team);
    made->inquiry = inquiry;
    made->waiting = queue_unsettled_tasks(inquiry);
    made->outer_poll = inquiry->budget->on_poll;
    made->outer_argument = inquiry->budget->poll_argument;
    made->last_hiring = clock_seconds();
    made->race = race_new(inquiry);
    if (inquiry->task_count > 1 && inquiry->uses_bdds) {
        size_t threads = inquiry->threads;
        made->most_helpers = (threads < inquiry->task_count ? threads : inquiry->task_count) - 1;
    }
    made->helpers = arena_array(inquiry->arena, helper, made->most_helpers);
    arena_defer(inquiry->arena, release_results, made);
    return made;
}

uint64_t decide_properties(inquiry *inquiry)
{
    budget *budget = inquiry->budget;
    team *team = team_new(inquiry);
    uint64_t effort_before = budget->effort;
    budget->on_poll = poll_lead;
    budget->poll_argument = team;
    stop_reason reason = budget_run(budget, UNLIMITED_EFFORT, lead, team);
    budget->on_poll = team->outer_poll;
    budget->poll_argument = team->outer_argument;
    inquiry->docket->current = NULL;
    dismiss_helpers(team);

    uint64_t effort = race_call_off(team->race) + budget->effort - effort_before;
    for (const helper *done = team->helpers; done < team->helpers + team->hired_count; done++) {
        budget_require(budget, done->reason != STOP_INTERNAL, done->budget.complaint);
        effort += done->budget.effort;
    }
    if (reason != STOP_NONE)
        budget_stop(budget, reason);
    return effort;
}
