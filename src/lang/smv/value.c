#include "lang/smv/value.h"

#include "lang/smv/lower.h"

smv_value smv_value_of(const expr *plain)
{
    return (smv_value){.kind = VALUE_EXPR,
                       .has_integers = type_has_integers(plain->type),
                       .has_symbols = plain->type.has_symbols,
                       .expr = plain};
}

const char *smv_type_text(smv_model *model, smv_value value)
{
    if (value.kind == VALUE_ARRAY) {
        const smv_array *array = value.array;
        return arena_format(model->arena, "an array of %u from index %lld, each %s",
                            array->indices.count, (long long)array->indices.low,
                            smv_type_text(model, array->elements[0]));
    }
    if (value.kind != VALUE_EXPR)
        return "a module instance";
    type of = value.expr->type;
    if (of.kind == TYPE_WORD)
        return arena_format(model->arena, "%s %s word[%u]",
                            of.is_set ? "a set of" : (of.is_signed ? "a" : "an"),
                            of.is_signed ? "signed" : "unsigned", of.width);
    if (of.kind == TYPE_BOOLEAN)
        return of.is_set ? "a set of booleans" : "a boolean";
    if (!value.has_symbols)
        return of.is_set ? "a set of integers" : "an integer";
    if (value.has_integers)
        return of.is_set ? "a set of symbols and integers" : "a symbol or integer";
    return of.is_set ? "a set of symbols" : "a symbol";
}

void smv_refuse_type(smv_model *model, smv_value value, span place, const char *wanted)
{
    diagnose(model->messages, SEVERITY_ERROR, place, "expected %s, but this is %s", wanted,
             smv_type_text(model, value));
    if (value.kind == VALUE_EXPR && value.expr->type.is_set)
        diagnose_hint(model->messages, "a set can only be assigned, or tested with `in`");
    refuse_diagnosed(model->messages);
}

static bool is_integer(smv_value value)
{
    return smv_is_kind(value, TYPE_SCALAR) && !value.has_symbols;
}

bool smv_is_bit(smv_value value)
{
    return smv_is_kind(value, TYPE_BOOLEAN) ||
           (is_integer(value) && value.expr->type.low >= 0 && value.expr->type.high <= 1);
}

static const expr *converted_bit(smv_model *model, const expr *bit);

static const expr *convert_bit(smv_model *model, const expr *bit)
{
    expr_pool *pool = model->exprs;
    bool to_boolean = bit->type.kind != TYPE_BOOLEAN;
    const expr *const *parts = bit->operands;
    switch (bit->op) {
    case EXPR_FAULT:
        return expr_fault(pool, to_boolean ? type_boolean() : type_integers(0, 1),
                          pool->faults.items[bit->number]);
    case EXPR_RANGE:
        return smv_all_values(model, domain_boolean(pool));
    case EXPR_UNION:
        return expr_binary(pool, EXPR_UNION, converted_bit(model, parts[0]),
                           converted_bit(model, parts[1]));
    case EXPR_IF:
        return expr_if(pool, parts[0], converted_bit(model, parts[1]),
                       converted_bit(model, parts[2]));
    default:
        return to_boolean ? expr_binary(pool, EXPR_EQUAL, bit, expr_scalar(pool, 1))
                          : expr_if(pool, bit, expr_scalar(pool, 1), expr_scalar(pool, 0));
    }
}

static const expr *converted_bit(smv_model *model, const expr *bit)
{
    const map_value *known = map_find(&model->converted, bit->id);
    if (known)
        return known->constant;
    const expr *result = convert_bit(model, bit);
    map_insert(model->arena, &model->converted, bit->id)->constant = result;
    return result;
}

smv_value smv_convert_bit(smv_model *model, smv_value value)
{
    return smv_value_of(converted_bit(model, value.expr));
}

const expr *smv_as_boolean(smv_model *model, smv_value value, span place)
{
    if (!smv_is_bit(value) || value.expr->type.is_set)
        smv_refuse_type(model, value, place, "a boolean");
    return is_integer(value) ? converted_bit(model, value.expr) : value.expr;
}

const expr *smv_as_integer(smv_model *model, smv_value value, span place)
{
    if ((!is_integer(value) && !smv_is_bit(value)) || value.expr->type.is_set)
        smv_refuse_type(model, value, place, "an integer");
    return is_integer(value) ? value.expr : converted_bit(model, value.expr);
}

const expr *smv_as_word(smv_model *model, smv_value value, span place)
{
    if (!smv_is_kind(value, TYPE_WORD) || value.expr->type.is_set)
        smv_refuse_type(model, value, place, "a word");
    return value.expr;
}

bool smv_reconcile(smv_model *model, smv_value *first, smv_value *second)
{
    if (first->kind != VALUE_EXPR || second->kind != VALUE_EXPR)
        return false;
    type one = first->expr->type, other = second->expr->type;
    if (one.kind == other.kind)
        return one.width == other.width && one.is_signed == other.is_signed;
    if (!smv_is_bit(*first) || !smv_is_bit(*second))
        return false;
    smv_value *integer = one.kind == TYPE_BOOLEAN ? second : first;
    *integer = smv_convert_bit(model, *integer);
    return true;
}

smv_value smv_choose(smv_model *model, const expr *condition, smv_value then, smv_value otherwise,
                     span place)
{
    if (then.kind == VALUE_ARRAY && otherwise.kind == VALUE_ARRAY &&
        smv_same_indices(then.array, otherwise.array)) {
        smv_array *chosen = smv_array_new(model, then.array->indices);
        for (uint32_t i = 0; i < chosen->indices.count; i++)
            chosen->elements[i] = smv_choose(model, condition, then.array->elements[i],
                                             otherwise.array->elements[i], place);
        return smv_array_value(chosen);
    }
    if (then.kind == VALUE_ENTITY || then.kind == VALUE_SELECTION)
        smv_refuse_type(model, then, place, "a value");
    if (!smv_reconcile(model, &then, &otherwise))
        refuse(model->messages, place, "this is %s, but an alternative to it is %s",
               smv_type_text(model, then), smv_type_text(model, otherwise));
    then.has_integers |= otherwise.has_integers;
    then.has_symbols |= otherwise.has_symbols;
    then.expr = smv_within_limits(
        model, expr_if(model->exprs, condition, then.expr, otherwise.expr), place);
    return then;
}

smv_value smv_fault_like(smv_model *model, smv_value like, fault_site site)
{
    if (like.kind == VALUE_ARRAY) {
        smv_array *faults = smv_array_new(model, like.array->indices);
        for (uint32_t i = 0; i < faults->indices.count; i++)
            faults->elements[i] = smv_fault_like(model, like.array->elements[i], site);
        return smv_array_value(faults);
    }
    if (like.kind != VALUE_EXPR)
        smv_refuse_type(model, like, site.place, "a value");
    like.expr = expr_fault(model->exprs, like.expr->type, site);
    return like;
}

smv_value smv_guard(smv_model *model, const expr *is_safe, smv_value value, fault_site site)
{
    is_safe = smv_folded(model, is_safe);
    if (expr_is(is_safe, true))
        return value;
    size_t first = model->exprs->faults.count;
    smv_value fault = smv_fault_like(model, value, site);
    for (size_t i = first; expr_is(is_safe, false) && i < model->exprs->faults.count; i++)
        map_insert(model->arena, &model->certain_faults, i);
    return smv_choose(model, is_safe, value, fault, site.place);
}

const expr *smv_within_limits(smv_model *model, const expr *checked, span place)
{
    if (expr_overflows(checked)) {
        diagnose(model->messages, SEVERITY_ERROR, place,
                 "this integer might pass the limit of 2^61");
        diagnose_hint(model->messages, "compute with words, which may have any width");
        refuse_diagnosed(model->messages);
    }
    if (checked->depth > EXPR_MAX_DEPTH)
        refuse(model->messages, place, "this expression is more than %d operators deep",
               EXPR_MAX_DEPTH);
    return checked;
}

const expr *smv_folded(smv_model *model, const expr *value)
{
    if (value->op == EXPR_CONSTANT || value->reads_variables)
        return value;
    evaluation result = evaluate(model->constants, value);
    if (result.fault)
        return value;
    return value->type.kind == TYPE_BOOLEAN ? expr_boolean(model->exprs, result.slots[0])
                                            : expr_scalar(model->exprs, (int64_t)result.slots[0]);
}

const expr *smv_word_constant(smv_model *model, type of, int64_t number)
{
    const expr *bits = expr_slice(model->exprs, expr_scalar(model->exprs, number), 0, of);
    return expr_word(model->exprs, of, evaluate(model->constants, bits).slots);
}
