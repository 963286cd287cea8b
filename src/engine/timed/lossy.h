/* Bit-state hashing (Holzmann): a depth-first search that remembers each zone by a few bits alone,
 * and so may take a new one for an old one. */
#pragma once

#include "engine/timed/reach.h"

typedef struct lossy_search lossy_search;

/* It fills in `results` as it goes, whose nodes it makes only for what is sighted. */
lossy_search *lossy_new(arena *arena, reach *results);

void lossy_advance(lossy_search *search);
