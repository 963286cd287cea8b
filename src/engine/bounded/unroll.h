/* The positions of a run as clauses, made only when they are asked for. Constants are propagated,
 * and equal cells are made once. */
#pragma once

#include "circuit/mapping.h"
#include "sat/cadical.h"

typedef struct {
    arena *arena;
    const cell_layout *cells;
    cadical *solver;
    bool starts_at_reset;         /* or else in any state */
    VEC(sat_literal *) positions; /* by variable: 1 + its literal in the solver, or 0 */
    VEC(struct made_cell) made;
    map by_hash;
} unroller;

unroller *unroller_new(arena *arena, const cell_layout *cells, bool starts_at_reset);

/* The solver's literal for one of the layout's. Only memory can stop these two. */
sat_literal unrolled(unroller *run, uint32_t position, sat_literal of);
void unroll_constraints(unroller *run, uint32_t position);

/* The first `length` positions of the solution just found. */
schematic_run unrolled_run(const unroller *run, arena *results, uint32_t length);
