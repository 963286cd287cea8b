/* The discrete states along a path. */
#pragma once

#include "evidence/timed_run.h"

/* A run with states and actions, but no times or zones yet. Stops with an internal error if an
 * action does not exist, or the loop does not close. `asked` may be NULL if there is no loop. */
timed_run timed_course(arena *arena, const stage *on, const staged_query *asked,
                       const timed_path *path);
