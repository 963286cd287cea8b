/* Properties take turns on the workers, with allowances that grow from turn to turn, so that one
 * hard property does not starve the rest. */
#pragma once

#include "check/circuit/inquiry.h"

/* The unsettled tasks that no worker has. The docket's lock guards it. */
typedef struct {
    task *first, *last;
} task_queue;

task_queue queue_unsettled_tasks(inquiry *inquiry);

/* Sets `worker->current` to the task that has waited longest. If none waits and `may_join`, it is
 * one that another worker has. Returns the allowance for the turn, or 0 if there is no task. */
uint64_t begin_turn(worker *worker, task_queue *waiting, bool may_join);

/* Works on `worker->current`, and then settles it or lets it wait again. A task that runs out of
 * memory is given up only if the worker `is_alone`. */
stop_reason take_turn(worker *worker, task_queue *waiting, uint64_t allowance, bool is_alone);
