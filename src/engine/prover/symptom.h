/* What every counterexample of a property shows within its own length. For `G a -> G p & G q`, it
 * comes to a position where p or q is false, and a is true up to there. */
#pragma once

#include "circuit/encode.h"

typedef VEC(objective) objective_vec;

typedef struct {
    objective_vec signs;  /* one of these is met; there are none if nothing of the kind is known */
    objective_vec lapses; /* and none of these before, or at the same position */
} symptom;

symptom symptom_of(arena *arena, blaster *blaster, const property *asked);
