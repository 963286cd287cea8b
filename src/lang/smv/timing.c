/* The next state and the inputs, and where an expression may read them. */
#include "lang/smv/lower.h"

static smv_contents contents_from_operands(const smv_model *model, const expr *whole)
{
    smv_contents contents = {.input = NO_VARIABLE};
    if (whole->op == EXPR_VARIABLE && model->circuit->variables.items[whole->number].is_input)
        contents.input = (uint32_t)whole->number;
    if (whole->op == EXPR_FAULT && map_find(&model->certain_faults, (uint64_t)whole->number))
        contents.certain_fault = (uint32_t)whole->number + 1;
    for (int i = 0; i < 3 && whole->operands[i]; i++) {
        smv_contents part = model->contents.items[whole->operands[i]->id];
        if (contents.input == NO_VARIABLE)
            contents.input = part.input;
        if (!contents.certain_fault)
            contents.certain_fault = part.certain_fault;
    }
    return contents;
}

smv_contents smv_contents_of(smv_model *model, const expr *whole)
{
    while (model->contents.count <= whole->id)
        vec_push(model->arena, &model->contents,
                 contents_from_operands(model, model->exprs->all.items[model->contents.count]));
    return model->contents.items[whole->id];
}

static void check_elements(const smv_context *context, const smv_array *array, span place)
{
    smv_model *model = context->model;
    uint64_t key = pair_key(array->id, 2 * context->forbids_inputs + context->forbids_next);
    if (map_find(&model->timed_arrays, key))
        return;
    for (uint32_t i = 0; i < array->indices.count; i++)
        smv_check_timing(context, array->elements[i], place);
    map_insert(model->arena, &model->timed_arrays, key);
}

void smv_check_timing(const smv_context *context, smv_value value, span place)
{
    smv_model *model = context->model;
    if (value.kind == VALUE_EXPR && value.expr->reads_variables)
        model->mentions_step |= context->is_inside_next || value.expr->reads_next ||
                                smv_contents_of(model, value.expr).input != NO_VARIABLE;
    if (!context->forbids_inputs && !context->forbids_next)
        return;
    if (value.kind == VALUE_ARRAY)
        check_elements(context, value.array, place);
    if (value.kind != VALUE_EXPR)
        return;
    if (context->forbids_next && value.expr->reads_next)
        refuse(model->messages, place, "this is defined with next(), which cannot stand in %s",
               context->where);
    uint32_t input =
        context->forbids_inputs ? smv_contents_of(model, value.expr).input : NO_VARIABLE;
    if (input == NO_VARIABLE)
        return;
    diagnose(model->messages, SEVERITY_ERROR, place, "%s cannot read the input `%s`",
             context->where,
             input == model->circuit->scheduler ? "running"
                                                : model->circuit->variables.items[input].name);
    diagnose_hint(model->messages, "an input belongs to a step, not to a state");
    refuse_diagnosed(model->messages);
}

static const expr *in_next_state(smv_model *model, const expr *now)
{
    if (!now || !now->reads_variables)
        return now;
    if (now->op == EXPR_VARIABLE)
        return expr_variable(model->exprs, EXPR_NEXT, (uint32_t)now->number,
                             model->circuit->variables.items[now->number].domain);
    const map_value *known = map_find(&model->shifted, now->id);
    if (known)
        return known->constant;
    const expr *operands[3];
    for (int i = 0; i < 3; i++)
        operands[i] = in_next_state(model, now->operands[i]);
    const expr *later = expr_rebuild(model->exprs, now, operands);
    map_insert(model->arena, &model->shifted, now->id)->constant = later;
    return later;
}

static smv_value value_in_next_state(smv_model *model, smv_value now, span place)
{
    if (now.kind == VALUE_ARRAY) {
        const map_value *known = map_find(&model->shifted_arrays, now.array->id);
        if (known)
            return smv_array_value(known->constant);
        smv_array *later = smv_array_new(model, now.array->indices);
        for (uint32_t i = 0; i < later->indices.count; i++)
            later->elements[i] = value_in_next_state(model, now.array->elements[i], place);
        map_insert(model->arena, &model->shifted_arrays, now.array->id)->constant = later;
        return smv_array_value(later);
    }
    if (now.kind != VALUE_EXPR)
        smv_refuse_type(model, now, place, "a value");
    now.expr = in_next_state(model, now.expr);
    return now;
}

smv_value smv_lower_next(const smv_context *context, const smv_node *node)
{
    if (context->forbids_next)
        refuse(context->model->messages, node->place, "next() cannot stand in %s", context->where);
    smv_context inside = *context;
    inside.where = "the operand of next()";
    inside.forbids_inputs = inside.forbids_next = inside.is_inside_next = true;
    const smv_node *operand = node->operands[0];
    smv_value now = smv_lower(&inside, operand);
    context->model->mentions_step |= now.kind != VALUE_EXPR || now.expr->reads_variables;
    return value_in_next_state(context->model, now, operand->place);
}
