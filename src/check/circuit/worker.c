#include "check/circuit/worker.h"

static void start_engine(void *argument)
{
    worker *started = argument;
    const inquiry *inquiry = started->inquiry;
    if (!started->results)
        started->results = arena_open(started->budget);
    started->engine_arena = arena_open(started->budget);
    symbolic_engine *engine =
        symbolic_new(started->engine_arena, inquiry->circuit, &inquiry->engine_options);
    started->faults = symbolic_find_fault(engine, started->results);
    started->engine = engine;
}

stop_reason worker_prepare(worker *worker)
{
    if (worker->engine)
        return STOP_NONE;
    stop_reason reason = budget_run(worker->budget, UNLIMITED_EFFORT, start_engine, worker);
    if (reason != STOP_NONE)
        worker_drop_engine(worker);
    return reason;
}

stop_reason worker_run(worker *worker, uint64_t allowance, job_function *job, void *argument)
{
    stop_reason reason = worker_prepare(worker);
    if (reason == STOP_NONE)
        reason = budget_run(worker->budget, allowance, job, argument);
    if (reason == STOP_MEMORY)
        worker_drop_engine(worker);
    return reason;
}

bool worker_try(worker *worker, uint64_t allowance, job_function *job, void *argument)
{
    stop_reason reason = worker_run(worker, allowance, job, argument);
    if (reason != STOP_NONE && reason != STOP_ALLOWANCE && reason != STOP_MEMORY)
        budget_stop(worker->budget, reason);
    return reason == STOP_NONE;
}

void worker_drop_engine(worker *worker)
{
    arena_close(worker->engine_arena);
    worker->engine_arena = NULL;
    worker->engine = NULL;
}
