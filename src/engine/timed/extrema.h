/* The answers to sup, inf and bounds.
 *
 * A measured clock is exact up to a horizon. If it goes beyond, either it has no bound, which a
 * cycle shows, or the search is made again with a wider horizon. A difference of
 * clocks is exact because zones are split at each of its values, so its horizon stays near. */
#pragma once

#include "engine/timed/watch.h"

/* Adds what keeps the clocks that are still to be measured exact. */
void demand_measures(const workspace *check, clock_demands *demands, const question *asked);

/* After a complete search. Returns false if another is needed. */
bool conclude_measures(workspace *check, question *asked, const reach *search, const watch *watches,
                       unsigned count);

/* An amount of time for a hunt to count in. A large one makes for few zones. */
static inline int32_t tick_of(const workspace *check)
{
    int32_t largest = check->limits->largest_constant;
    return largest + (largest < CLOCK_LIMIT);
}
