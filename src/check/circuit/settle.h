/* From an engine's answer to the client's: nothing passes whose evidence does not replay. */
#pragma once

#include "check/circuit/inquiry.h"

/* `run` ends in a fault. */
_Noreturn void refuse_faulty_circuit(kripke_model *model, const circuit *faulty, trace *run);

/* Refuses the model if the search has reached a fault, and warns of those that it has not. */
void settle_faults(docket *asked, fault_search search);

/* Makes it known to all engines, unless another search has been. */
void publish_faults(inquiry *inquiry, fault_search search);

/* Checks the answer to `worker->current`, and puts its trace into the client's terms. */
replayed replay_answer(worker *worker, const outcome *answer);

/* Makes the task's outcome final, and hands the client each result that is next in order. It
 * neither allocates nor stops. While there are helpers, hold the docket's lock. */
void settle(inquiry *inquiry, task *task, replayed evidence);

/* Why the task is open: how deep the bounded search has come and, unless it is STOP_NONE, what has
 * stopped it. The text lives in the task. */
const char *explain_unknown(task *open, stop_reason reason);

/* As `settle`, with the verdict that was known before the stop, if it can be trusted. */
void settle_stopped(inquiry *inquiry, task *task, stop_reason reason);
