/* The values of cells as expressions. These constructors fold more than those of expr.h: they use
 * the bounds of integers, and see through a condition that was turned into 0 or 1. */
#pragma once

#include "expr/code_interval.h"

const expr *term_and(expr_pool *pool, const expr *left, const expr *right);
const expr *term_or(expr_pool *pool, const expr *left, const expr *right);

/* `left`, and not `right`. */
const expr *term_unless(expr_pool *pool, const expr *left, const expr *right);

/* Between two conditions, or two integers. */
const expr *term_choose(expr_pool *pool, const expr *condition, const expr *then,
                        const expr *otherwise);

/* Whether an integer is not 0. */
const expr *term_truth(expr_pool *pool, const expr *number);

const expr *term_equal(expr_pool *pool, const expr *left, const expr *right);
const expr *term_is(expr_pool *pool, const expr *number, int64_t value);
const expr *term_within(expr_pool *pool, const expr *number, interval allowed);

/* The same wherever `number` lies in `known`, in no more bits than that needs. */
const expr *term_narrow(expr_pool *pool, const expr *number, interval known);

/* An operation from CODE_ADD to CODE_AT_MOST. Where that would overflow, this is the exact result,
 * unless `expr_overflows`; at its other faults it is arbitrary. */
const expr *term_apply(expr_pool *pool, code_op op, const expr *left, const expr *right);

typedef struct {
    int64_t value;
    const expr *when;
} term_case;

typedef VEC(term_case) term_cases;

/* The values in `wanted` that an address may have, with conditions that exclude each other. */
term_cases term_split(expr_pool *pool, arena *arena, const expr *address, interval wanted);
