/* Saved traces of a protocol. */
#pragma once

#include "check/saved_trace.h"
#include "evidence/protocol_replay.h"

typedef struct {
    protocol_run run; /* it ends open or in a loop, and may have no step at all */
    bool loop_is_partial;
    const code_fault *outgrown; /* if set, the run is not complete */
} saved_run;

/* It refuses a trace that does not fit. */
saved_run read_protocol_run(arena *arena, player *by, const saved_trace *file);

/* Warns if the step that the player has followed passes an alarm, and says whether it does. */
bool warn_of_alarm(const player *by, diagnostics *messages);
