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

/* As `settle`, with the verdict that was known before the stop, if it can be trusted. */
void settle_stopped(inquiry *inquiry, task *task, stop_reason reason);
