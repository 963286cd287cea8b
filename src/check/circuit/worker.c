#include "check/circuit/worker.h"

#include "check/circuit/settle.h"

static void start_engine(void *argument)
{
    worker *started = argument;
    const inquiry *inquiry = started->inquiry;
    if (!started->results)
        started->results = arena_open(started->budget);
    started->engine_arena = arena_open(started->budget);
    symbolic_engine *engine =
        symbolic_new(started->engine_arena, inquiry->circuit, &inquiry->engine_options);
    if (inquiry->has_faults) {
        symbolic_trust(engine, &inquiry->faults);
    } else {
        started->is_seeking_faults = true;
        publish_faults(started->inquiry, symbolic_find_fault(engine, started->results));
    }
    started->engine = engine;
}

stop_reason worker_prepare(worker *worker)
{
    if (worker->engine)
        return STOP_NONE;
    stop_reason reason = budget_run(worker->budget, UNLIMITED_EFFORT, start_engine, worker);
    bool was_overtaken =
        reason == STOP_CANCELLED && worker->is_seeking_faults && worker->inquiry->has_faults;
    worker->is_seeking_faults = false;
    if (reason != STOP_NONE)
        worker_drop_engine(worker);
    return was_overtaken ? worker_prepare(worker) : reason;
}

void worker_stop_if_overtaken(const worker *worker)
{
    if (worker->is_seeking_faults ? worker->inquiry->has_faults
                                  : worker->current && worker->current->is_settled)
        budget_stop(worker->budget, STOP_CANCELLED);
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
