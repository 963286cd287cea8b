/* Shortens the path along which a dive has wandered, by a search that heads for its end: the states
 * whose cells differ least from that one go first (Edelkamp, Lluch Lafuente and Leue). */
#pragma once

#include "engine/search/sweep.h"

typedef VEC(const uint32_t *) key_vec;

/* The keys of a path from an initial state to this one. Sets the sweep's `is_roundabout` if a much
 * shorter one may exist. */
key_vec find_shortcut(sweep *in, arena *arena, uint32_t state);
