/* Formulas for states that are not bisimilar, from the way that their blocks came apart. */
#pragma once

#include "engine/equivalence/explain.h"
#include "engine/equivalence/partition.h"

typedef struct {
    const partition *history;
    const uint32_t *block_of; /* by state of the explainer's system */
    const lts *saturated;     /* for weak bisimulation, what was refined; or NULL */
} distinction;

/* The explainer's context is a `distinction`. */
pair_teller distinguish_pair;
side_teller distinguish_sides;
