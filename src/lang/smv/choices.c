/* `case`, `?:` and sets. */
#include "lang/smv/lower.h"

static const char NO_TRUE_ARM[] = "no arm of this `case` is true";
static const char END_THE_CASE[] =
    "end it with an arm `TRUE : ...;`, or choose an older meaning with `--missing-arm one|any`";

/* An open end is a fault with this hint, until an assignment puts its variable's values there. */
static const char ONLY_IF_ASSIGNED[] =
    "that leaves a variable free only where this is the whole assigned value, or an arm of it";

bool smv_is_open_end(const smv_model *model, const expr *checked)
{
    return checked->op == EXPR_FAULT &&
           model->exprs->faults.items[checked->number].hint == ONLY_IF_ASSIGNED;
}

/* What stands after the last arm, which has the value `last`. */
static smv_value missing_value(smv_model *model, const smv_node *node, smv_value last)
{
    fault_site site = {node->place, NO_TRUE_ARM, END_THE_CASE};
    if (node->op == NODE_IF) {
        site.message = "the condition is false, and this `?` has no `:`";
        site.hint = ONLY_IF_ASSIGNED;
    } else if (model->missing_arm == MISSING_ARM_IS_ANY) {
        site.hint = ONLY_IF_ASSIGNED;
    } else if (model->missing_arm == MISSING_ARM_IS_ONE && last.kind == VALUE_EXPR) {
        if (smv_is_kind(last, TYPE_WORD))
            return smv_value_of(smv_word_constant(model, last.expr->type, 1));
        smv_value one = smv_value_of(expr_scalar(model->exprs, 1));
        /* Among symbols a 1 is out of range only in a run that gets to it, not a wrong type. */
        one.has_integers = last.has_integers;
        return one;
    }
    model->has_open_ends |= site.hint == ONLY_IF_ASSIGNED;
    return smv_fault_like(model, last, site);
}

smv_value smv_lower_case(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    size_t count = node->count / 2, outer = model->arms.count;
    for (size_t i = 0; i < count; i++) {
        const expr *condition = smv_lower_boolean(context, node->operands[2 * i]);
        vec_push(model->arena, &model->arms,
                 (smv_arm){condition, smv_lower(context, node->operands[2 * i + 1])});
    }
    smv_arm last = vec_last(&model->arms);
    smv_value value = last.value;
    if (node->op == NODE_IF && node->operands[2])
        value = smv_lower(context, node->operands[2]);
    else if (!expr_is(last.condition, true))
        value = missing_value(model, node, last.value);
    for (size_t i = count; i--;) {
        smv_arm arm = model->arms.items[outer + i];
        value =
            smv_choose(model, arm.condition, arm.value, value, node->operands[2 * i + 1]->place);
    }
    model->arms.count = outer;
    return value;
}

static smv_value lower_members(const smv_context *context, const smv_node *const *members,
                               size_t count)
{
    smv_model *model = context->model;
    if (count == 1) {
        smv_value member = smv_lower(context, members[0]);
        if (member.kind != VALUE_EXPR)
            smv_refuse_type(model, member, members[0]->place, "a value or a set");
        return member;
    }
    size_t half = count / 2;
    smv_value first = lower_members(context, members, half);
    smv_value second = lower_members(context, members + half, count - half);
    if (!smv_reconcile(model, &first, &second))
        refuse(model->messages, members[half]->place, "one set cannot hold both %s and %s",
               smv_type_text(model, first), smv_type_text(model, second));
    first.has_integers |= second.has_integers;
    first.has_symbols |= second.has_symbols;
    first.expr = smv_within_limits(
        model, expr_binary(model->exprs, EXPR_UNION, first.expr, second.expr), members[0]->place);
    return first;
}

smv_value smv_lower_set(const smv_context *context, const smv_node *node)
{
    return lower_members(context, node->operands, node->count);
}

static const expr *union_of(expr_pool *pool, const int64_t *values, size_t count)
{
    if (count == 1)
        return expr_scalar(pool, values[0]);
    const expr *first = union_of(pool, values, count / 2);
    return expr_binary(pool, EXPR_UNION, first,
                       union_of(pool, values + count / 2, count - count / 2));
}

const expr *smv_all_values(smv_model *model, const domain *of)
{
    expr_pool *pool = model->exprs;
    if (of->type.kind == TYPE_BOOLEAN) {
        const expr *no = expr_boolean(pool, false);
        return expr_binary(pool, EXPR_UNION, no, expr_boolean(pool, true));
    }
    return of->values ? union_of(pool, of->values, of->size)
                      : expr_range(pool, of->type.low, of->type.high);
}
