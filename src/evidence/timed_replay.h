/* Checking a run on its concrete valuations. */
#pragma once

#include "evidence/timed_run.h"

/* Stops with an internal error unless the model can take the run, and it ends as it says. Returns
 * the run-time error, if it ends in one. `asked` may be NULL if the ending needs no query.
 *
 * Of a loop this checks one round. That there can be more is for `timed_schedule` to show. */
mishap timed_replay(budget *budget, const stage *on, const staged_query *asked,
                    const timed_run *run);
