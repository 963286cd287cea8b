/* Runs a trial for each of many seeds, with an arena of its own. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"

typedef struct {
    arena *arena;
    random_source random;
    void *tally;
} trial;

static inline uint32_t pick(trial *in, size_t bound)
{
    return (uint32_t)random_below(&in->random, bound);
}

typedef struct {
    budget budget;
    void (*run)(trial *);
    trial trial;
} seeded_job;

static inline void run_seeded_job(void *argument)
{
    seeded_job *job = argument;
    job->trial.arena = arena_open_scratch(&job->budget);
    job->run(&job->trial);
    arena_close(job->trial.arena);
}

static inline void for_seeds(uint64_t count, void (*run)(trial *), void *tally)
{
    for (uint64_t seed = 0; seed < count; seed++) {
        limits none = {0};
        seeded_job job = {{.limits = &none}, run, {.random = {seed}, .tally = tally}};
        assert_int_equal(budget_run(&job.budget, UNLIMITED_EFFORT, run_seeded_job, &job),
                         STOP_NONE);
    }
}
