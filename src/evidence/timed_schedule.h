/* Choosing the delays that make a course a run. */
#pragma once

#include "evidence/timed_run.h"

typedef struct {
    bool is_hasty;         /* strict bounds cost less than one unit of time, all together */
    bool needs_divergence; /* of a loop */
} schedule_wishes;

/* Gives each visit its times, as early and then as simple as the rest of the course allows, and a
 * zone if it has none. A loop is entered where it can go round for ever. Stops with an internal
 * error if there are no such delays. `asked` may be NULL if the ending needs no query. */
void timed_schedule(arena *arena, const stage *on, const staged_query *asked, timed_run *run,
                    schedule_wishes wishes);
