/* Sets of numbers as ascending arrays. A *move* is an action and a number, as `pair_key` joins
 * them.
 */
#pragma once

#include "base/vec.h"

typedef VEC(uint64_t) move_vec;

static inline uint32_t move_action(uint64_t move)
{
    return (uint32_t)(move >> 32);
}

static inline uint32_t move_target(uint64_t move)
{
    return (uint32_t)move;
}

/* These sort, and drop what repeats. */
void moves_normalise(move_vec *moves);
void states_normalise(index_vec *states);

bool moves_have(const uint64_t *moves, size_t count, uint64_t wanted);
bool states_have(const uint32_t *states, size_t count, uint32_t wanted);
