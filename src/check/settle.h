/* From an engine's answer to the client's: nothing passes whose evidence does not replay. */
#pragma once

#include "check/inquiry.h"

/* Refuses the model if the search has reached a fault, and warns of those that it has not. */
void settle_faults(inquiry *inquiry, fault_search search);

/* Replays the trace of the task's outcome, if it has one, and reports the result. */
void settle(task *task);

/* Reports the verdict, if there is one, without a trace. Neither allocates nor stops. */
void settle_unfinished(task *task, const char *reason);
