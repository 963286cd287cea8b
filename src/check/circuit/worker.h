/* Running jobs on a worker's engine. */
#pragma once

#include "check/circuit/inquiry.h"

/* Gives the worker an engine that has searched for faults, unless it has one. */
stop_reason worker_prepare(worker *worker);

/* For polls: stops with STOP_CANCELLED if another has done what the worker is doing. */
void worker_stop_if_overtaken(const worker *worker);

/* Runs a job that uses `worker->engine`. After STOP_MEMORY the next job gets a fresh engine, and
 * with it all the memory. */
stop_reason worker_run(worker *worker, uint64_t allowance, job_function *job, void *argument);

/* Whether the job ended within the allowance and the memory. Any other stop passes on. */
bool worker_try(worker *worker, uint64_t allowance, job_function *job, void *argument);

void worker_drop_engine(worker *worker);
