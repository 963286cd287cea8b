/* Builds the formulas that other operators are rewritten to. */
#include "lang/smv/property.h"

static bool is_truth(const formula *checked, bool value)
{
    return checked->op == FORMULA_ATOM && expr_is(checked->condition, value);
}

const formula *smv_truth(smv_translation *job, bool value)
{
    expr_pool *pool = job->context.model->exprs;
    return formula_atom(pool, expr_boolean(pool, value), job->place);
}

const formula *smv_unsupported(smv_translation *job, const char *reason)
{
    if (!job->unsupported)
        job->unsupported = reason;
    return smv_truth(job, true);
}

void smv_count_part(smv_translation *job)
{
    smv_model *model = job->context.model;
    budget_spend(arena_budget(model->arena), 1);
    if (++job->parts > SMV_MAX_PSL_PARTS)
        refuse(model->messages, job->place, "this expands to more than %d subformulas",
               SMV_MAX_PSL_PARTS);
}

static const formula *build(smv_translation *job, formula_op op, formula_bounds bounds,
                            const formula *left, const formula *right)
{
    smv_count_part(job);
    return formula_bounded(job->context.model->exprs, op, bounds, left, right, job->place);
}

const formula *smv_temporal(smv_translation *job, formula_op op, const formula *left,
                            const formula *right)
{
    if (op == FORMULA_NEXT && (is_truth(left, true) || is_truth(left, false)))
        return left;
    return build(job, op, (formula_bounds){0}, left, right);
}

const formula *smv_not(smv_translation *job, const formula *operand)
{
    if (is_truth(operand, true) || is_truth(operand, false))
        return smv_truth(job, is_truth(operand, false));
    return build(job, FORMULA_NOT, (formula_bounds){0}, operand, NULL);
}

static const formula *junction(smv_translation *job, formula_op op, const formula *left,
                               const formula *right)
{
    bool decisive = op == FORMULA_OR;
    if (is_truth(left, decisive) || is_truth(right, !decisive))
        return left;
    if (is_truth(right, decisive) || is_truth(left, !decisive))
        return right;
    return build(job, op, (formula_bounds){0}, left, right);
}

const formula *smv_and(smv_translation *job, const formula *left, const formula *right)
{
    return junction(job, FORMULA_AND, left, right);
}

const formula *smv_or(smv_translation *job, const formula *left, const formula *right)
{
    return junction(job, FORMULA_OR, left, right);
}

const formula *smv_within(smv_translation *job, formula_op op, uint32_t low, uint32_t high,
                          const formula *operand)
{
    bool is_future = op == FORMULA_FINALLY || op == FORMULA_GLOBALLY;
    if (!high || (is_future && (is_truth(operand, true) || is_truth(operand, false))))
        return operand;
    return build(job, op, (formula_bounds){true, low, high}, operand, NULL);
}

const formula *smv_until(smv_translation *job, const formula *left, const formula *right,
                         bool is_strong)
{
    if (is_strong)
        return smv_temporal(job, FORMULA_UNTIL, left, right);
    return smv_temporal(job, FORMULA_RELEASE, right, smv_or(job, left, right));
}

uint32_t smv_lower_steps(smv_translation *job, const smv_node *node, uint32_t least)
{
    return (uint32_t)smv_lower_constant(&job->context, node, "this bound", least, SMV_MAX_STEPS);
}
