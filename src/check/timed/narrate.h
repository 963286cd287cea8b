/* From runs of a timed network to the names and words that a client sees. */
#pragma once

#include "check/telling.h"
#include "evidence/timed_run.h"
#include "kripke.h"

/* What it tells lives in its arena. */
typedef struct {
    arena *arena;
    const stage *stage;
    const kripke_signal *signals; /* the processes, the variables, and then the clocks */
} narrator;

narrator narrator_new(arena *arena, const stage *on);

/* The locations and variables that differ from `before`, which may be NULL. */
kripke_bindings narrate_state(const narrator *by, const cell *before, const cell *after);

kripke_move narrate_move(const narrator *by, const offer *made);

/* An action of the state that the stage has visited. */
kripke_action narrate_action(const narrator *by, action_id id);

kripke_instant narrate_instant(const narrator *by, instant told);

/* NULL for a model without clocks, or a zone without bounds. */
const char *narrate_zone(const narrator *by, zone told);

/* Times are left out if the visits have none. A run that `is_unwanted` may get a hint at how to
 * rule it out. */
const kripke_trace *narrate_run(const narrator *by, const timed_run *run, bool is_unwanted);
