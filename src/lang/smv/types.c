/* The types of declarations. */
#include "lang/smv/lower.h"

enum {
    WIDEST_COUNTED_INDEX = 32 /* a wider one is past the limit on variables just the same */
};

static uint32_t word_width(const smv_context *context, const smv_node *written)
{
    return (uint32_t)smv_lower_constant(context, written->operands[0], "a word's width", 1,
                                        SMV_MAX_WORD_WIDTH);
}

static const domain *enumeration(smv_model *model, const smv_node *written)
{
    smv_context among_symbols = smv_context_in(model, model->symbols);
    arena *scratch = arena_open_scratch(arena_budget(model->arena));
    int64_t *values = arena_array(scratch, int64_t, written->count);
    for (size_t i = 0; i < written->count; i++) {
        smv_value value = smv_lower(&among_symbols, written->operands[i]);
        if (!smv_is_kind(value, TYPE_SCALAR))
            smv_refuse_type(model, value, written->operands[i]->place, "a name or an integer");
        values[i] = value.expr->number;
    }
    const domain *of = domain_enumeration(model->exprs, values, written->count);
    map listed = {0};
    for (size_t i = 0; of->size < written->count; i++) {
        const expr *value = smv_lower(&among_symbols, written->operands[i]).expr;
        if (map_insert(scratch, &listed, value->id)->number++)
            refuse(model->messages, written->operands[i]->place, "this value is listed twice");
    }
    arena_close(scratch);
    return of;
}

const domain *smv_lower_domain(smv_model *model, smv_entity *scope, const smv_node *written)
{
    smv_context context = smv_context_in(model, scope);
    switch (written->op) {
    case NODE_TYPE_BOOLEAN:
        return domain_boolean(model->exprs);
    case NODE_TYPE_ENUMERATION:
        return enumeration(model, written);
    case NODE_TYPE_UNSIGNED:
    case NODE_TYPE_SIGNED:
        return domain_word(model->exprs, word_width(&context, written),
                           written->op == NODE_TYPE_SIGNED);
    default: {
        type range = smv_lower_range(&context, written);
        return domain_range(model->exprs, range.low, range.high);
    }
    }
}

static uint64_t index_count(const smv_context *context, const smv_node *written,
                            smv_indices *indices)
{
    if (written->op == NODE_RANGE) {
        type range = smv_lower_range(context, written);
        indices->low = range.low;
        return (uint64_t)(range.high - range.low) + 1;
    }
    uint32_t width = word_width(context, written);
    return UINT64_C(1) << (width < WIDEST_COUNTED_INDEX ? width : WIDEST_COUNTED_INDEX);
}

smv_indices smv_lower_indices(smv_model *model, smv_entity *scope, const smv_node *array_type)
{
    smv_context context = smv_context_in(model, scope);
    smv_indices indices = {0}, inner = {0};
    uint64_t total = index_count(&context, array_type->operands[0], &indices);
    indices.count = (uint32_t)total;
    const smv_node *row = array_type->operands[1];
    for (int depth = 1; row->op == NODE_TYPE_ARRAY && depth < SMV_MAX_PATH_LENGTH; depth++) {
        if (__builtin_mul_overflow(total, index_count(&context, row->operands[0], &inner), &total))
            total = UINT64_MAX;
        row = row->operands[1];
    }
    smv_require_room(model, total, array_type->place);
    return indices;
}
