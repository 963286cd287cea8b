/* Checks that a trace shows what an engine says it does. One that does not is an internal error:
 * these functions then stop with STOP_INTERNAL. */
#pragma once

#include "evidence/referee.h"
#include "evidence/trace.h"

/* A finite run of the circuit, without a fault. */
void replay_run(referee *referee, const trace *run);

/* A run on which a rule faults. Cuts the run after the first fault, and returns that. */
ruling replay_fault(referee *referee, trace *run);

/* The trace of an outcome, as trace.h describes it. For VERDICT_ERROR, returns the fault of the
 * property; otherwise NULL. */
const fault_site *replay_outcome(referee *referee, const property *asked, const outcome *answer);
