/* Reading a saved trace back, and checking it against a timed network. */
#pragma once

#include "check/saved_trace.h"
#include "evidence/timed_run.h"

/* Refuses a run that the network cannot take. A run that ends in a fault comes back without that
 * last action. */
timed_run read_timed_run(arena *arena, const stage *on, const saved_trace *file);
