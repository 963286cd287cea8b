#include "base/budget.h"

#include <pthread.h>
#include <setjmp.h>
#include <time.h>

#include "base/arena.h"

enum {
    POLL_INTERVAL = 1 << 15
};

/* Address space only: pages are touched as deep as the recursion really goes. */
static const size_t DEEP_STACK_BYTES = (size_t)1 << 30;

struct attempt {
    jmp_buf escape;
    uint64_t effort_limit;
    struct attempt *outer;
    arena *scratch;
    volatile stop_reason reason;
};

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint64_t effort_limit(const budget *budget)
{
    return budget->attempt ? budget->attempt->effort_limit : UNLIMITED_EFFORT;
}

stop_reason budget_run(budget *budget, uint64_t allowance, job_function *job, void *argument)
{
    struct attempt attempt = {
        .effort_limit = effort_limit(budget), .outer = budget->attempt, .scratch = budget->scratch};
    if (attempt.effort_limit > budget->effort && allowance < attempt.effort_limit - budget->effort)
        attempt.effort_limit = budget->effort + allowance;
    budget->attempt = &attempt;
    budget->next_poll = budget->effort;
    if (setjmp(attempt.escape) == 0)
        job(argument);
    budget->attempt = attempt.outer;
    return attempt.reason;
}

bool budget_try(budget *budget, uint64_t allowance, job_function *job, void *argument)
{
    stop_reason reason = budget_run(budget, allowance, job, argument);
    if (reason == STOP_NONE)
        return true;
    if (reason != STOP_ALLOWANCE || budget->effort >= effort_limit(budget))
        budget_stop(budget, reason);
    return false;
}

typedef struct {
    budget *budget;
    job_function *job;
    void *argument;
    atomic_bool *halt; /* or NULL */
    stop_reason reason;
    pthread_t thread;
    bool has_thread;
} deep_job;

static void *run_deep_job(void *argument)
{
    deep_job *deep = argument;
    deep->reason = budget_run(deep->budget, UNLIMITED_EFFORT, deep->job, deep->argument);
    if (deep->halt && deep->reason != STOP_NONE)
        *deep->halt = true;
    return NULL;
}

static void start_deep_job(deep_job *deep)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, DEEP_STACK_BYTES);
    deep->has_thread = pthread_create(&deep->thread, &attributes, run_deep_job, deep) == 0;
    pthread_attr_destroy(&attributes);
}

stop_reason budget_run_deep(budget *budget, job_function *job, void *argument)
{
    deep_job deep = {budget, job, argument, .reason = STOP_MEMORY};
    start_deep_job(&deep);
    if (deep.has_thread)
        pthread_join(deep.thread, NULL);
    return deep.reason;
}

void budget_descend(budget *budget, size_t depth, job_function *job, void *argument)
{
    enum {
        LEVELS_PER_STACK = 1 << 16,
        BYTES_PER_STACK = 400 * LEVELS_PER_STACK, /* roughly */
    };
    if (depth % LEVELS_PER_STACK) {
        job(argument);
        return;
    }
    if (budget_memory_left(budget) < BYTES_PER_STACK)
        budget_stop(budget, STOP_MEMORY);
    atomic_fetch_add(&budget->limits->memory_used, BYTES_PER_STACK);
    stop_reason reason = budget_run_deep(budget, job, argument);
    atomic_fetch_sub(&budget->limits->memory_used, BYTES_PER_STACK);
    if (reason != STOP_NONE)
        budget_stop(budget, reason);
}

/* Work that is only interrupted may be saved, so an interruption must hide no failure. */
static int gravity_of(stop_reason reason)
{
    if (reason == STOP_TIME || reason == STOP_CANCELLED)
        return 1;
    return reason == STOP_NONE ? 0 : 2;
}

void budget_run_together(const budget_share *shares, size_t count, job_function *job,
                         atomic_bool *halt)
{
    budget *own = shares[0].budget;
    arena *scratch = arena_open_scratch(own);
    deep_job *jobs = arena_array(scratch, deep_job, count);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (deep_job){shares[i].budget, job, shares[i].argument, .halt = halt};
    for (size_t i = 1; i < count; i++)
        start_deep_job(&jobs[i]);
    run_deep_job(&jobs[0]);
    for (size_t i = 1; i < count; i++) {
        if (jobs[i].has_thread)
            pthread_join(jobs[i].thread, NULL);
        if (gravity_of(jobs[i].reason) > gravity_of(jobs[0].reason)) {
            jobs[0].reason = jobs[i].reason;
            own->complaint = jobs[i].budget->complaint;
        }
    }
    stop_reason reason = jobs[0].reason;
    arena_close(scratch);
    if (reason != STOP_NONE)
        budget_stop(own, reason);
}

void budget_stop(budget *budget, stop_reason reason)
{
    struct attempt *attempt = budget->attempt;
    while (budget->scratch != attempt->scratch)
        arena_close(budget->scratch);
    attempt->reason = reason;
    longjmp(attempt->escape, 1);
}

void budget_poll(budget *budget)
{
    uint64_t limit = effort_limit(budget);
    budget->next_poll = budget->effort + POLL_INTERVAL;
    if (budget->next_poll > limit)
        budget->next_poll = limit;
    if (atomic_load_explicit(&budget->limits->cancelled, memory_order_relaxed))
        budget_stop(budget, STOP_CANCELLED);
    if (budget->limits->deadline > 0 && clock_seconds() >= budget->limits->deadline)
        budget_stop(budget, STOP_TIME);
    if (budget->on_poll)
        budget->on_poll(budget, budget->poll_argument);
    if (budget->effort >= limit)
        budget_stop(budget, STOP_ALLOWANCE);
}

uint64_t budget_effort_left(const budget *budget)
{
    uint64_t limit = effort_limit(budget);
    return limit > budget->effort ? limit - budget->effort : 0;
}

size_t budget_memory_left(const budget *budget)
{
    size_t limit = budget->limits->memory_limit ? budget->limits->memory_limit : SIZE_MAX;
    size_t used = atomic_load(&budget->limits->memory_used);
    return used < limit ? limit - used : 0;
}
