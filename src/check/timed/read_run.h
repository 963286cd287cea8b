/* Reading a saved trace back, and checking it against a timed network. */
#pragma once

#include "base/diagnostic.h"
#include "evidence/timed_run.h"

/* The run in a JSON trace or report, as `kripke_simulation_replay_text` describes. Refuses one that
 * the network cannot take. A run that ends in a fault comes back without that last action. */
timed_run read_timed_run(arena *arena, const stage *on, const source *text, const char *property,
                         diagnostics *messages);
