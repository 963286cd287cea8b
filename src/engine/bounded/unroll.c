#include "engine/bounded/unroll.h"

#include <string.h>

typedef struct made_cell {
    cell function;
    sat_literal output;
} made_cell;

unroller *unroller_new(arena *arena, const cell_layout *cells, bool starts_at_reset)
{
    unroller *made = arena_new(arena, unroller);
    *made = (unroller){arena, cells, cadical_new(arena), .starts_at_reset = starts_at_reset};
    return made;
}

static sat_literal define(unroller *run, const cell *function)
{
    sat_literal output;
    if (cell_is_literal(function, &output))
        return output;
    uint64_t hash = scramble(function->truth);
    for (uint32_t i = 0; i < function->count; i++)
        hash = scramble(hash + function->inputs[i]);
    map_value *known = map_insert(run->arena, &run->by_hash, hash >> 1);
    const made_cell *twin = known->number ? &run->made.items[known->number - 1] : NULL;
    if (twin && twin->function.truth == function->truth &&
        !memcmp(twin->function.inputs, function->inputs, sizeof function->inputs))
        return twin->output;

    output = cadical_fresh(run->solver);
    vec_push(run->arena, &run->made, (made_cell){*function, output});
    known->number = run->made.count;
    const cover *sums = cover_of(run->cells->network.covers, function->truth);
    for (uint32_t i = 0; i < sums->count; i++) {
        sat_literal clause[CELL_MOST_INPUTS + 1];
        cadical_add(run->solver, clause, cell_clause(function, sums, i, output, clause));
    }
    return output;
}

static sat_literal unroll_variable(unroller *run, uint32_t position, uint32_t variable)
{
    const cell_layout *cells = run->cells;
    arena_budget(run->arena)->effort++;
    if (cell_layout_is_latch(cells, variable) && position)
        return unrolled(run, position - 1, cells->next[variable]);
    if (cell_layout_is_latch(cells, variable) && run->starts_at_reset &&
        cells->resets[variable] != RESET_FREE)
        return cells->resets[variable];
    if (variable < cells->network.first_defined)
        return cadical_fresh(run->solver);
    const cell *read = &cells->network.cells[variable];
    sat_literal operands[CELL_MOST_INPUTS];
    for (uint32_t i = 0; i < read->count; i++)
        operands[i] = unrolled(run, position, 2 * read->inputs[i]);
    cell function = cell_of_literals(cells->network.covers, read->truth, operands, read->count);
    arena_budget(run->arena)->effort += 3;
    return define(run, &function);
}

sat_literal unrolled(unroller *run, uint32_t position, sat_literal of)
{
    if (!sat_variable(of))
        return of;
    while (run->positions.count <= position)
        vec_push(run->arena, &run->positions,
                 arena_array(run->arena, sat_literal, run->cells->network.count));
    sat_literal *known = &run->positions.items[position][sat_variable(of)];
    if (!*known)
        *known = 1 + unroll_variable(run, position, sat_variable(of));
    return (*known - 1) ^ (of & 1);
}

void unroll_constraints(unroller *run, uint32_t position)
{
    vec_each (constraint, &run->cells->constraints) {
        sat_literal holds = unrolled(run, position, *constraint);
        cadical_clause(run->solver, holds);
    }
}

schematic_run unrolled_run(const unroller *run, arena *results, uint32_t length)
{
    const cell_layout *cells = run->cells;
    schematic_run found = {.loop = SIZE_MAX};
    for (uint32_t i = 0; i < length; i++) {
        bool *position = arena_array(results, bool, cells->machine->bit_count);
        for (uint32_t free = 1; i < run->positions.count && free < cells->network.first_defined;
             free++) {
            sat_literal known = run->positions.items[i][free];
            position[cells->bits[free]] = known && cadical_value(run->solver, known - 1);
        }
        vec_push(results, &found.positions, position);
    }
    return found;
}
