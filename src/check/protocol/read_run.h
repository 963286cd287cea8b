/* Saved traces of a protocol. */
#pragma once

#include "base/diagnostic.h"
#include "evidence/protocol_replay.h"

typedef struct {
    protocol_run run; /* it ends open or in a loop, and may have no step at all */
    bool loop_is_partial;
    const code_fault *outgrown; /* if set, the run is not complete */
} saved_run;

/* As `kripke_simulation_replay_text` describes. It refuses a trace that does not fit. */
saved_run read_protocol_run(arena *arena, player *by, const source *text, const char *property,
                            diagnostics *messages);

/* Warns if the step that the player has followed passes an alarm, and says whether it does. */
bool warn_of_alarm(const player *by, diagnostics *messages);
