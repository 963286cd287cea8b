#include "logic/formula.h"

const formula *formula_atom(expr_pool *pool, const expr *condition, span place)
{
    formula atom = {.op = FORMULA_ATOM, .condition = condition, .place = place};
    return arena_copy(pool->arena, &atom, sizeof atom);
}

static const expr *condition_of(expr_pool *pool, formula_op op, const formula *left,
                                const formula *right)
{
    if (!left->condition)
        return NULL;
    if (op == FORMULA_NOT)
        return expr_not(pool, left->condition);
    if (!right || !right->condition)
        return NULL;
    switch (op) {
    case FORMULA_AND:
        return expr_binary(pool, EXPR_AND, left->condition, right->condition);
    case FORMULA_OR:
        return expr_binary(pool, EXPR_OR, left->condition, right->condition);
    case FORMULA_IMPLIES:
        return expr_binary(pool, EXPR_OR, expr_not(pool, left->condition), right->condition);
    case FORMULA_IFF:
        return expr_binary(pool, EXPR_EQUAL, left->condition, right->condition);
    case FORMULA_XOR:
        return expr_binary(pool, EXPR_XOR, left->condition, right->condition);
    default:
        return NULL;
    }
}

const formula *formula_bounded(expr_pool *pool, formula_op op, formula_bounds bounds,
                               const formula *left, const formula *right, span place)
{
    formula made = {.op = op, .left = left, .right = right, .bounds = bounds, .place = place};
    made.condition = condition_of(pool, op, left, right);
    return arena_copy(pool->arena, &made, sizeof made);
}

const formula *formula_new(expr_pool *pool, formula_op op, const formula *left,
                           const formula *right, span place)
{
    return formula_bounded(pool, op, (formula_bounds){0}, left, right, place);
}
