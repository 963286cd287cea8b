/* From where a loop can go round for ever, by fixpoints on exact zones. Sets of valuations that are
 * closed under going back are unions of regions, so these end with no abstraction. */
#pragma once

#include "evidence/timed_legs.h"

/* Both take the legs from `legs_of_loop`, and give valuations at the start of a round, over the
 * network's own clocks. */
federation loop_endless(arena *arena, const leg_vec *round);

/* The same, with time passing without bound. */
federation loop_divergent(arena *arena, const leg_vec *round);
