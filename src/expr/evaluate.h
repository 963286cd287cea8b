/* The value of an expression, computed straight from its definition. Evidence is checked by this,
 * so it shares no logic with bit-blasting. */
#pragma once

#include "expr/expr.h"

typedef struct evaluator evaluator;

/* Variable i has its value at `offsets[i]` in a valuation. `offsets` may be NULL if only constant
 * expressions are evaluated. The pool may grow while the evaluator is in use. */
evaluator *evaluator_new(arena *arena, const expr_pool *pool, const uint32_t *offsets);

/* Evaluates on these valuations from now on. `next` may be NULL if no expression reads it. */
void evaluator_visit(evaluator *evaluator, const uint64_t *current, const uint64_t *next);

typedef struct {
    const uint64_t *slots;   /* valid until the next visit; meaningless after a fault */
    const fault_site *fault; /* NULL if there was none */
} evaluation;

/* `value` is not a set. */
evaluation evaluate(evaluator *evaluator, const expr *value);

/* Whether the value in `slots` is `choices`, or in it if that is a set: a boolean evaluation. */
evaluation evaluate_membership(evaluator *evaluator, const uint64_t *slots, const expr *choices);

/* Whether the value `choices`, or some value of that set, lies outside the domain. If so, sets
 * `*outsider` to it. `choices` evaluates without a fault. */
bool evaluate_leaves_domain(evaluator *evaluator, const expr *choices, const domain *of,
                            int64_t *outsider);

/* A value as people read it: TRUE, -3, idle, 0ud8_255, -0sd4_3. */
const char *value_text(arena *arena, const expr_pool *pool, type of, const uint64_t *slots);
