/* Cells: functions of a few variables, given by truth tables, and their clauses. */
#pragma once

#include "base/map.h"
#include "sat/literal.h"

enum {
    CELL_MOST_INPUTS = 6
};

/* Bit n of `truth` is the value where input i has the value of bit i of n. */
typedef struct {
    uint64_t truth;
    uint32_t count;
    uint32_t inputs[CELL_MOST_INPUTS]; /* distinct variables, each of which matters */
} cell;

/* A conjunction of a cell's inputs, as sets of their positions. */
typedef struct {
    uint8_t positive, negative;
} minterms;

/* Irredundant sums of products for a function's negation and then for the function itself. Each
 * product makes one clause. */
typedef struct {
    uint32_t false_count, count;
    minterms products[];
} cover;

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    map by_truth[2]; /* by its lowest bit, and then by the rest */
} cover_cache;

const cover *cover_of(cover_cache *cache, uint64_t truth);

/* The function `truth` of `count` literals, which may repeat or be constant. */
cell cell_of_literals(cover_cache *cache, uint64_t truth, const sat_literal *operands,
                      uint32_t count);

/* Puts `inner` in the place of the input `replaced`. False if that takes too many inputs. */
bool cell_compose(cover_cache *cache, const cell *outer, uint32_t replaced, const cell *inner,
                  cell *composed);

/* Whether the cell is a constant or one literal; if so, sets `*same`. */
static inline bool cell_is_literal(const cell *of, sat_literal *same)
{
    if (of->count > 1)
        return false;
    *same = (of->count ? 2 * of->inputs[0] : SAT_FALSE) | (of->truth & 1);
    return true;
}

/* Writes clause number `index` of those that make `output` equal to the cell. Returns its size, at
 * most CELL_MOST_INPUTS + 1. */
uint32_t cell_clause(const cell *of, const cover *sums, uint32_t index, sat_literal output,
                     sat_literal *clause);

/* Variable n is `cells[n]` of earlier variables, except that those below `first_defined` are free.
 */
typedef struct {
    const cell *cells;
    uint32_t first_defined, count;
    cover_cache *covers;
} cell_network;
