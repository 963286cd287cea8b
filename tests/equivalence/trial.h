/* Runs a job once for each seed, and fails the test at the first that stops. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/diagnostic.h"
#include "base/random.h"
#include "base/stress.h"

/* A stressed build, which is run under sanitizers, takes a share of the seeds. */
#define SHARE(count) ((count) / UNLESS_STRESSED(1, 5))

typedef struct {
    arena *arena;
    random_source random;
    diagnostics messages;
    void (*job)(void *trial);
    budget budget;
    size_t count; /* of whatever the job counts, over all seeds */
} trial;

#define require(trial, condition) budget_require(&(trial)->budget, condition, #condition)

static inline void run_seed(void *argument)
{
    trial *own = argument;
    own->arena = arena_open_scratch(&own->budget);
    own->messages = (diagnostics){.arena = own->arena};
    own->job(own);
    arena_close(own->arena);
}

/* KRIPKE_SEEDS multiplies their number, for a longer hunt. Returns the count. */
static inline size_t run_seeds(uint64_t count, void (*job)(void *trial))
{
    const char *factor = getenv("KRIPKE_SEEDS");
    limits none = {0};
    trial own = {.job = job, .budget.limits = &none};
    for (uint64_t seed = 0; seed < count * (factor ? strtoull(factor, NULL, 10) : 1); seed++) {
        own.random.state = seed;
        stop_reason reason = budget_run(&own.budget, UNLIMITED_EFFORT, run_seed, &own);
        if (reason != STOP_NONE)
            fail_msg("seed %llu: %s", (unsigned long long)seed,
                     reason == STOP_INTERNAL ? own.budget.complaint : "stopped");
    }
    return own.count;
}
