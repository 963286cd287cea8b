/* Arrays as values: one expression for each element. */
#include <inttypes.h>

#include "lang/smv/lower.h"

/* The indices of an array that an index expression could have. Empty if low > high. */
typedef struct {
    int64_t low, high;
    bool covers_index; /* the index can have no other value */
} index_range;

smv_array *smv_array_new(smv_model *model, smv_indices indices)
{
    budget_spend(arena_budget(model->arena), indices.count);
    smv_array *array =
        arena_allocate(model->arena, 1, sizeof *array + indices.count * sizeof(smv_value));
    array->id = model->array_count++;
    array->indices = indices;
    return array;
}

bool smv_same_indices(const smv_array *first, const smv_array *second)
{
    return first->indices.low == second->indices.low &&
           first->indices.count == second->indices.count;
}

const expr *smv_lower_index(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    smv_value index = smv_lower(context, node);
    if (!smv_is_kind(index, TYPE_WORD))
        return smv_as_integer(model, index, node->place);
    const expr *word = smv_as_word(model, index, node->place);
    const expr *number = expr_to_integer(model->exprs, word);
    return word->reads_variables || expr_overflows(number) ? word : smv_folded(model, number);
}

static index_range reachable_indices(smv_model *model, smv_indices indices, const expr *index)
{
    type of = (index->type.kind == TYPE_WORD ? expr_to_integer(model->exprs, index) : index)->type;
    int64_t last = indices.low + indices.count - 1;
    return (index_range){of.low > indices.low ? of.low : indices.low,
                         of.high < last ? of.high : last, of.low >= indices.low && of.high <= last};
}

static const expr *compare_index(smv_model *model, expr_op op, const expr *index, int64_t number)
{
    const expr *constant = index->type.kind == TYPE_WORD
                               ? smv_word_constant(model, index->type, number)
                               : expr_scalar(model->exprs, number);
    return expr_binary(model->exprs, op, index, constant);
}

static smv_value guard_index(smv_model *model, smv_indices indices, const expr *index,
                             smv_value value, span place)
{
    expr_pool *pool = model->exprs;
    index_range range = reachable_indices(model, indices, index);
    if (range.covers_index)
        return value;
    const expr *is_inside = expr_boolean(pool, false);
    if (range.low <= range.high) {
        const expr *above = expr_not(pool, compare_index(model, EXPR_LESS, index, range.low));
        const expr *below = compare_index(model, EXPR_LESS, index, range.high);
        below =
            expr_binary(pool, EXPR_OR, below, compare_index(model, EXPR_EQUAL, index, range.high));
        is_inside = expr_binary(pool, EXPR_AND, above, below);
    }
    const char *message =
        arena_format(model->arena, "this index is outside the array's range %" PRId64 "..%" PRId64,
                     indices.low, indices.low + indices.count - 1);
    return smv_guard(model, is_inside, value, (fault_site){.place = place, .message = message});
}

/* The element at `index` wherever that is inside the array. All equal uses share it. */
static smv_value element_at(smv_model *model, const smv_array *array, const expr *index, span place)
{
    uint64_t key = pair_key(array->id, index->id);
    const map_value *known = map_find(&model->selected, key);
    if (known)
        return *(const smv_value *)known->constant;
    index_range range = reachable_indices(model, array->indices, index);
    int64_t first = array->indices.low;
    smv_value value = array->elements[range.low <= range.high ? range.high - first : 0];
    for (int64_t i = range.high; i >= range.low; i--)
        value = smv_choose(model, compare_index(model, EXPR_EQUAL, index, i),
                           array->elements[i - first], value, place);
    map_insert(model->arena, &model->selected, key)->constant =
        arena_copy(model->arena, &value, sizeof value);
    return value;
}

static bool holds_instances(const smv_array *array)
{
    smv_value first = array->elements[0];
    return first.kind == VALUE_ARRAY ? holds_instances(first.array) : first.kind != VALUE_EXPR;
}

smv_value smv_select(smv_model *model, const smv_array *array, const expr *index, span place)
{
    if (holds_instances(array)) {
        smv_selection selection = {array, index, place};
        return (smv_value){.kind = VALUE_SELECTION,
                           .selection = arena_copy(model->arena, &selection, sizeof selection)};
    }
    return guard_index(model, array->indices, index, element_at(model, array, index, place), place);
}

static const smv_array *lower_array(const smv_context *context, const smv_node *node)
{
    smv_value value = smv_lower(context, node);
    if (value.kind != VALUE_ARRAY)
        smv_refuse_type(context->model, value, node->place, "an array");
    return value.array;
}

static smv_value write_element(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    const smv_array *before = lower_array(context, node->operands[0]);
    const expr *index = smv_lower_index(context, node->operands[1]);
    smv_value written = smv_lower(context, node->operands[2]);
    index_range range = reachable_indices(model, before->indices, index);
    smv_array *after = smv_array_new(model, before->indices);
    for (uint32_t i = 0; i < after->indices.count; i++) {
        int64_t number = after->indices.low + i;
        const expr *is_hit = number >= range.low && number <= range.high
                                 ? compare_index(model, EXPR_EQUAL, index, number)
                                 : expr_boolean(model->exprs, false);
        after->elements[i] =
            smv_choose(model, is_hit, written, before->elements[i], node->operands[2]->place);
    }
    return guard_index(model, after->indices, index, smv_array_value(after),
                       node->operands[1]->place);
}

static smv_value constant_array(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    const smv_node *shape = node->operands[0];
    smv_context unread = smv_context_in(model, context->scope);
    if (shape->op >= NODE_TYPE_BOOLEAN && shape->op != NODE_TYPE_ARRAY)
        refuse(model->messages, shape->place, "expected the type of an array");
    smv_array *array = smv_array_new(model, shape->op == NODE_TYPE_ARRAY
                                                ? smv_lower_indices(model, context->scope, shape)
                                                : lower_array(&unread, shape)->indices);
    smv_value element = smv_lower(context, node->operands[1]);
    for (uint32_t i = 0; i < array->indices.count; i++)
        array->elements[i] = element;
    return smv_array_value(array);
}

smv_value smv_lower_array_operator(const smv_context *context, const smv_node *node)
{
    if (node->op == NODE_WRITE)
        return write_element(context, node);
    if (node->op == NODE_CONSTARRAY)
        return constant_array(context, node);
    const smv_array *array = lower_array(context, node->operands[0]);
    return smv_select(context->model, array, smv_lower_index(context, node->operands[1]),
                      node->operands[1]->place);
}
