/* The cone of influence: the variables that a question depends on.
 *
 * A cone always holds what the invariant, step and fairness constraints read, since these can end
 * or exclude paths. What is left out only follows assignments, so every path of the cone is part of
 * a path of the whole circuit. Initial constraints do not widen a cone: its initial states are
 * those of the whole circuit, with the other variables forgotten. */
#pragma once

#include "circuit/circuit.h"

typedef struct {
    arena *arena;
    const circuit *circuit;
    bool *holds; /* by variable */
    uint32_t size;
    map seen;
} cone;

/* The least cone. */
cone *cone_new(arena *arena, const circuit *circuit);

void cone_add_variable(cone *cone, uint32_t variable);
void cone_add_expr(cone *cone, const expr *read);
void cone_add_property(cone *cone, const property *asked);

/* The variables that the property would add, in no order. It takes time only for those. */
index_vec cone_additions(arena *arena, const cone *base, const property *asked);
