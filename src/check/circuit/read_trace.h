/* Reading a saved trace back, and checking it against a circuit. */
#pragma once

#include "base/diagnostic.h"
#include "evidence/referee.h"
#include "evidence/trace.h"

/* The run in a JSON trace or report, as `kripke_simulation_replay_text` describes. Refuses one that
 * the circuit cannot take. A run that ends in a fault comes back without that last step. */
trace read_trace(arena *arena, referee *referee, const source *text, const char *property,
                 diagnostics *messages);
