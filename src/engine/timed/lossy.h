/* Searches that keep no zones, and so may miss some: depth first with a few bits for each zone
 * (Holzmann), or random walks with none. */
#pragma once

#include "engine/timed/reach.h"

typedef struct lossy_search lossy_search;

/* It fills in `results` as it goes, whose nodes it makes only for what is sighted. */
lossy_search *lossy_new(arena *arena, reach *results);

void lossy_advance(lossy_search *search);
