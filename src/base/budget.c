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
    stop_reason reason;
} deep_job;

static void *run_deep_job(void *argument)
{
    deep_job *deep = argument;
    deep->reason = budget_run(deep->budget, UNLIMITED_EFFORT, deep->job, deep->argument);
    return NULL;
}

stop_reason budget_run_deep(budget *budget, job_function *job, void *argument)
{
    deep_job deep = {budget, job, argument, STOP_MEMORY};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, DEEP_STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_deep_job, &deep) == 0)
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return deep.reason;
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
