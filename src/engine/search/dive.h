/* Steers a depth-first dive. No one order finds every deep bug soon, so it keeps changing habits.
 */
#pragma once

#include "base/random.h"
#include "engine/search/plan.h"

/* Zeroed at first. */
typedef struct {
    random_source random;
    uint64_t steps, habits_had, steps_left;
    uint64_t seed;
} diver;

/* Call it once for each state of the dive. */
void diver_step(diver *of);

/* For long stretches it just takes the last successor, since some bugs need one actor to be starved
 * for thousands of steps. */
bool diver_is_stubborn(const diver *of);

/* How much it would like to go on by that command, after this one. */
uint64_t diver_liking(diver *of, const plan *by, lineage latest, lineage next);
