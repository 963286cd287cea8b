/* Questions about the reachable states of the whole circuit, asked while those are being found.
 *
 * A condition is never turned into one diagram. Its parts sift the states one after another, which
 * suits one such as "none of these thousand guards holds". It reads no input and has no fault. */
#pragma once

#include "engine/symbolic/symbolic.h"
#include "engine/symbolic/system.h"

/* Finds more states, for about that much effort. Returns whether it has found all. */
bool symbolic_spread(symbolic_engine *engine, uint64_t effort);

/* Whether one of those found so far meets the condition. If so, and `run` is not NULL, sets it. */
bool symbolic_meets(symbolic_engine *engine, const expr *condition, arena *results, trace **run);

/* As `symbolic_count_states`, for those that meet the condition, or for all if that is NULL. */
const char *symbolic_count_where(symbolic_engine *engine, const expr *condition, arena *results);

/* For this folder. */
symbolic_system *symbolic_whole_system(symbolic_engine *engine);
