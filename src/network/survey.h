/* What can be told of a network's data without running it. */
#pragma once

#include "flow/walk.h"
#include "network/network.h"

typedef struct survey survey;

/* `observed` is the further code that will be run on its states, such as that of queries. */
survey *survey_new(arena *arena, const network *of, const code *const *observed, size_t count);

/* Holds every value that the cell takes in any run. It is often far narrower than its type, as for
 * a plain `int` that is only ever set to constants. */
interval survey_cell(const survey *of, uint32_t address);

/* Whether the value that a state cell has between two steps can ever matter: to a guard, an
 * invariant, a channel, an effect, a fault or the observed code, now or through other cells. A cell
 * that every step writes before it reads it, as a sender does for its receiver, does not. */
bool survey_is_live(const survey *of, uint32_t address);

typedef VEC(possible_effect) possible_effect_vec;

/* Covers every effect of `run`, which is code of the network, observed, or NULL. Calls are followed
 * with the bounds of their arguments, so a helper that resets the clock it is given is exact. */
possible_effect_vec survey_effects(const survey *of, arena *arena, const code *run);
