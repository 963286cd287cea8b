/* The parts of a property that play no part in why it holds. */
#pragma once

#include "engine/symbolic/symbolic.h"

typedef struct {
    const formula *part;
    bool is_premise; /* that never happens; otherwise a subformula that could be anything */
} idle_part;

typedef VEC(idle_part) idle_parts;

/* Whether `find_idle_parts` has anything to test. */
bool may_have_idle_parts(budget *budget, const property *held, bool every_subformula);

/* Tests the premises of a property that holds and, on request, every subformula of one polarity
 * (Beer, Ben-David, Eisner and Rodeh). Gives only the outermost. */
idle_parts find_idle_parts(arena *results, symbolic_engine *engine, expr_pool *pool,
                           const property *held, bool every_subformula);
