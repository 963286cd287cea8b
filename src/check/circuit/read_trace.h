/* Reading a saved trace back, and checking it against a circuit. */
#pragma once

#include "check/saved_trace.h"
#include "evidence/referee.h"
#include "evidence/trace.h"

/* Refuses a run that the circuit cannot take. A run that ends in a fault comes back without that
 * last step. */
trace read_trace(arena *arena, referee *referee, const saved_trace *file);
