/* The formulas that tell states apart, and the states that satisfy them. */
#pragma once

#include "engine/equivalence/lts.h"

typedef enum {
    MODAL_TRUE,
    MODAL_LABEL,
    MODAL_NOT,
    MODAL_AND,
    MODAL_OR,
    MODAL_STEP,       /* <action> left */
    MODAL_UNTIL,      /* E((@tau & left) U right) */
    MODAL_DIVERGES,   /* EG (@tau & left) */
    MODAL_EVENTUALLY, /* EF left */
} modal_op;

/* Equal formulas of one pool are the same pointer. */
typedef struct modal {
    modal_op op;
    uint32_t number; /* of the label or action */
    const struct modal *left, *right;
    size_t size; /* when written out */
    uint32_t id;
} modal;

/* Set the first five fields and leave the rest zero. */
typedef struct {
    arena *arena;
    const lts *system;
    const graph *labelled;    /* whose labels are meant */
    const uint32_t *examples; /* by colour, a state of `labelled` */
    size_t most_size;         /* making a larger formula stops with STOP_ALLOWANCE */

    name_table shapes;
    VEC(const modal *) by_id;
    VEC(const uint64_t *) holders; /* by id; NULL until they are needed */
    incoming edges_in;
    const uint32_t *sources;
} modal_pool;

/* These simplify where `true`, `false` or a repetition allows. */
const modal *modal_true(modal_pool *pool);
const modal *modal_not(modal_pool *pool, const modal *operand);
const modal *modal_and(modal_pool *pool, const modal *left, const modal *right);
const modal *modal_or(modal_pool *pool, const modal *left, const modal *right);
const modal *modal_step(modal_pool *pool, uint32_t action, const modal *then);
const modal *modal_until(modal_pool *pool, const modal *meanwhile, const modal *goal);
const modal *modal_diverges(modal_pool *pool, const modal *meanwhile);
const modal *modal_eventually(modal_pool *pool, const modal *goal);

/* Labels that are true of `colour`, and false of each different colour among `others` or, for NULL,
 * among all. */
const modal *modal_of_colour(modal_pool *pool, uint32_t colour, const index_vec *others);

/* Unseen steps, then a step like `taken` from `state` if that can be seen, then unseen steps. */
const modal *modal_weak_step(modal_pool *pool, uint32_t state, const graph_edge *taken,
                             const modal *then);

/* The first call for a formula takes time in proportion to the system. */
bool modal_holds(modal_pool *pool, const modal *asked, uint32_t state);
