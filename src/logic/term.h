/* Path formulas in negation normal form, simplified as they are built. Equal terms of one pool are
 * the same pointer. */
#pragma once

#include "logic/automaton.h"

/* Each operator is next to its dual. */
typedef enum {
    TERM_TRUE,
    TERM_FALSE,
    TERM_ATOM,
    TERM_NOT_ATOM,
    TERM_AND,
    TERM_OR,
    TERM_UNTIL,   /* `F p` is `true U p` */
    TERM_RELEASE, /* `G p` is `false R p` */
    TERM_YESTERDAY,
    TERM_WEAK_YESTERDAY,
    TERM_SINCE,
    TERM_TRIGGERED,
    TERM_HELD, /* no demand, but the knowledge that `left` held at the position before */
    TERM_FAILED,
    TERM_NEXT,
} term_op;

typedef struct term {
    term_op op;
    uint32_t id, atom;
    const struct term *left, *right;
    bool is_eventual;  /* it means the same with F before it */
    bool is_universal; /* it means the same with G before it */
    bool has_past;
} term;

typedef VEC(const term *) term_vec;

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    term_vec all;
    map by_operands[TERM_NEXT + 1], negations, implications;
} term_pool;

static inline term_op term_dual(term_op op)
{
    return op == TERM_NEXT ? op : op ^ 1;
}

const term *term_constant(term_pool *pool, bool value);
const term *term_literal(term_pool *pool, uint32_t atom, bool value);

/* `right` is NULL for an operator with one operand. */
const term *term_new(term_pool *pool, term_op op, const term *left, const term *right);

/* `F operand` for TERM_UNTIL, and likewise G, O and H for the other three. */
const term *term_unary(term_pool *pool, term_op op, const term *operand);

const term *term_not(term_pool *pool, const term *operand);

/* Whether it is `F p`, for TERM_UNTIL, or `G p`, for TERM_RELEASE. */
static inline bool term_is_unary(const term *checked, term_op op)
{
    return checked->op == op && checked->left &&
           checked->left->op == (op == TERM_UNTIL ? TERM_TRUE : TERM_FALSE);
}

/* The formula or its negation, with its atoms added to `into`; NULL if they are too many. With
 * `is_coarse`, each largest subformula that speaks only of the present is one atom. */
const term *term_of_formula(term_pool *pool, arena *results, automaton *into, const formula *meant,
                            bool value, bool is_coarse);
