/* Two ways to one answer, of which either may be far slower than the other, taking turns. */
#pragma once

#include "engine/symbolic/space.h"

/* The way that is less likely to win. It keeps to a share of the favourite's effort, so a turn of
 * its may be cut short. Zeroed, it has not begun. */
typedef struct {
    uint64_t spent;
    uint64_t refused; /* the allowance that its latest turn outran, or 0 */
} underdog;

/* Whether it is the underdog's turn, if the favourite is to get `odds` times its effort. */
bool underdog_is_due(const underdog *own, uint64_t favourite_spent, unsigned odds);

/* Runs `job` with an allowance in keeping with the effort so far. Returns whether it ended. */
bool underdog_run(underdog *own, space *space, job_function *job, void *argument);
