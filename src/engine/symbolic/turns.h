/* Two ways to one answer, of which either may be far slower than the other, taking turns. */
#pragma once

#include "engine/symbolic/space.h"

/* Zeroed, it has not begun. */
typedef struct {
    uint64_t spent;
    uint64_t refused; /* the allowance that its latest turn outran, or 0 */
} contender;

/* Whether it is the underdog's turn, if the favourite is to get `odds` times its effort. */
bool is_underdogs_turn(const contender *favourite, const contender *underdog, unsigned odds);

/* Runs `job` with an allowance in keeping with the effort so far. Returns whether it ended. */
bool contender_run(space *space, contender *own, bool is_favourite, job_function *job, void *argument);
