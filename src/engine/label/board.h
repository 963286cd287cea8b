/* The graph as formulas see it. Each state with no edge has a step to itself. Under past operators
 * a state is split into several, which differ in what they remember; each has the steps of its
 * origin, in the same order. */
#pragma once

#include "engine/label/label.h"
#include "engine/label/web.h"

#define NO_EDGE UINT32_MAX

/* Where something holds. The bits beyond the last mean nothing. */
typedef struct {
    uint64_t *bits;
    bool is_by_step; /* otherwise by state */
    bool is_partial; /* it is right only at the roots */
} truth;

typedef struct {
    arena *arena;
    const label_setting *setting;
    web web;
    uint32_t *origin;           /* by state: that of the graph; NULL if it is the same */
    index_vec roots;            /* where runs begin */
    map truths;                 /* by condition or formula */
    VEC(const void *) labelled; /* the keys of `truths` */
} board;

board *board_new(arena *arena, const label_setting *setting);

/* A board of this shape, whose states are copies of `parent`. It inherits what is known. */
board *board_split(const board *coarse, digraph shape, const uint32_t *parent, index_vec roots);

static inline uint32_t board_origin(const board *of, uint32_t state)
{
    return of->origin ? of->origin[state] : state;
}

/* The edge of the graph for a step from this state, or NO_EDGE. */
static inline uint32_t board_edge(const board *of, uint32_t state, uint32_t step)
{
    const uint32_t *first = &of->setting->graph->first_edge[board_origin(of, state)];
    return first[0] == first[1] ? NO_EDGE : first[0] + step - of->web.shape.first[state];
}

static inline bool truth_at(const truth *of, uint32_t state, uint32_t step)
{
    return bits_has(of->bits, of->is_by_step ? step : state);
}

/* NULL if it is not known. */
const truth *board_recall(const board *of, const void *key);
const truth *board_remember(board *of, const void *key, truth found);

const truth *board_condition(board *on, const expr *condition);

/* `right` is ignored for FORMULA_NOT. */
truth board_connect(board *on, formula_op op, const truth *left, const truth *right);

/* A new set of the states where a truth by state has this value; for NULL, it is true in all. */
uint64_t *board_select(const board *on, arena *arena, const truth *of, bool value);

void board_intersect(const board *on, uint64_t *set, const uint64_t *other);
