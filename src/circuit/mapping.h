/* From gates to cells. A cell takes in the gates below it wherever that costs no more clauses,
 * which leaves a solver with about a third of the variables. */
#pragma once

#include "circuit/schematic.h"
#include "sat/cell.h"

typedef struct {
    cell_network network;
    const uint32_t *variables; /* by gate; known for the leaves and the roots */
} mapping;

/* `leaves` are all that the roots read, and perhaps more. They become the variables from 1 up. */
mapping map_gates(arena *arena, const aig *graph, const literal_vec *leaves,
                  const literal_vec *roots);

static inline sat_literal mapped(const mapping *by, literal of)
{
    return 2 * by->variables[of >> 1] | (of & 1);
}

/* A schematic as cells. The variables from 1 up are the latches, and after them the inputs. */
typedef struct {
    const schematic *machine;
    cell_network network;
    uint32_t latch_count;
    uint32_t *bits;    /* by free variable */
    sat_literal *next; /* by the variable of a latch, as is the next */
    reset_value *resets;
    sat_literal bad;
    sat_literal_vec constraints, justice;
} cell_layout;

/* Has the cone, as `schematic_cone` finds it. */
cell_layout *cell_layout_new(arena *arena, const schematic *machine, bool with_all_latches);

static inline bool cell_layout_is_latch(const cell_layout *of, uint32_t variable)
{
    return variable - 1 < of->latch_count;
}
