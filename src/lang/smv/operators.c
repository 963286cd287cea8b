/* Logic, comparison and arithmetic, with the types that each operator takes. */
#include "lang/smv/lower.h"

typedef struct {
    const expr *left, *right;
} operands;

typedef const expr *conversion(smv_model *model, smv_value value, span place);

static const smv_node *right_operand(const smv_node *node)
{
    return node->operands[node->count - 1];
}

static _Noreturn void refuse_mismatch(smv_model *model, const smv_node *node, smv_value left,
                                      smv_value right)
{
    diagnose(model->messages, SEVERITY_ERROR, node->place, "`%s` cannot take %s and %s",
             node->text->text, smv_type_text(model, left), smv_type_text(model, right));
    bool left_is_word = smv_is_kind(left, TYPE_WORD), right_is_word = smv_is_kind(right, TYPE_WORD);
    smv_value other = left_is_word ? right : left;
    if (left_is_word && right_is_word)
        diagnose_hint(model->messages, "convert one with resize(), signed() or unsigned()");
    else if ((left_is_word || right_is_word) && other.has_integers)
        diagnose_hint(model->messages, "write a word constant such as 0ud8_5, or use toint()");
    else if ((left_is_word || right_is_word) && smv_is_kind(other, TYPE_BOOLEAN))
        diagnose_hint(model->messages, "convert one with word1() or bool()");
    refuse_diagnosed(model->messages);
}

/* Two words of one type, or else two values that `convert` accepts. */
static operands words_or(conversion *convert, smv_model *model, const smv_node *node,
                         smv_value left, smv_value right)
{
    if (smv_is_kind(left, TYPE_WORD) || smv_is_kind(right, TYPE_WORD)) {
        if (!smv_reconcile(model, &left, &right))
            refuse_mismatch(model, node, left, right);
        convert = smv_as_word;
    }
    const expr *first = convert(model, left, node->operands[0]->place);
    return (operands){first, convert(model, right, right_operand(node)->place)};
}

static const expr *logic_operator(expr_pool *pool, smv_op op, operands of)
{
    switch (op) {
    case NODE_NOT:
        return expr_not(pool, of.left);
    case NODE_AND:
        return expr_binary(pool, EXPR_AND, of.left, of.right);
    case NODE_OR:
        return expr_binary(pool, EXPR_OR, of.left, of.right);
    case NODE_XOR:
        return expr_binary(pool, EXPR_XOR, of.left, of.right);
    case NODE_IFF:
        return expr_not(pool, expr_binary(pool, EXPR_XOR, of.left, of.right));
    default:
        return expr_binary(pool, EXPR_OR, expr_not(pool, of.left), of.right);
    }
}

/* `=` or `in`. A symbol is never an integer, so comparing the two is a mistake. */
static const expr *equality(smv_model *model, const smv_node *node, smv_value left, smv_value right)
{
    expr_pool *pool = model->exprs;
    if (left.kind == VALUE_ARRAY && right.kind == VALUE_ARRAY && node->op != NODE_IN &&
        smv_same_indices(left.array, right.array)) {
        const expr *all = expr_boolean(pool, true);
        for (uint32_t i = 0; i < left.array->indices.count; i++)
            all = expr_binary(
                pool, EXPR_AND, all,
                equality(model, node, left.array->elements[i], right.array->elements[i]));
        return all;
    }
    bool are_apart = (!left.has_integers && left.has_symbols && !right.has_symbols) ||
                     (!right.has_integers && right.has_symbols && !left.has_symbols);
    if (!smv_reconcile(model, &left, &right) || are_apart)
        refuse_mismatch(model, node, left, right);
    if (node->op != NODE_IN && left.expr->type.is_set)
        smv_refuse_type(model, left, node->operands[0]->place, "one value");
    if (node->op != NODE_IN && right.expr->type.is_set)
        smv_refuse_type(model, right, node->operands[1]->place, "one value");
    return expr_binary(pool, EXPR_IN, left.expr, right.expr);
}

static const expr *ordering(expr_pool *pool, smv_op op, operands of)
{
    bool is_swapped = op == NODE_GREATER || op == NODE_AT_MOST;
    const expr *less = is_swapped ? expr_binary(pool, EXPR_LESS, of.right, of.left)
                                  : expr_binary(pool, EXPR_LESS, of.left, of.right);
    return op == NODE_LESS || op == NODE_GREATER ? less : expr_not(pool, less);
}

static const expr *number_like(smv_model *model, const expr *like, int64_t number)
{
    return like->type.kind == TYPE_WORD ? smv_word_constant(model, like->type, number)
                                        : expr_scalar(model->exprs, number);
}

static const expr *division(smv_model *model, const smv_node *node, operands of)
{
    expr_pool *pool = model->exprs;
    const expr *result = expr_binary(pool, node->op == NODE_DIVIDE ? EXPR_DIVIDE : EXPR_REMAINDER,
                                     of.left, of.right);
    type divisor = of.right->type;
    if (divisor.kind == TYPE_SCALAR && (divisor.low > 0 || divisor.high < 0))
        return result;
    const expr *is_zero = expr_binary(pool, EXPR_EQUAL, of.right, number_like(model, of.right, 0));
    fault_site site = {.place = node->place, .message = "division by zero"};
    return smv_guard(model, expr_not(pool, is_zero), smv_value_of(result), site).expr;
}

static const expr *arithmetic(smv_model *model, const smv_node *node, operands of)
{
    expr_pool *pool = model->exprs;
    switch (node->op) {
    case NODE_NEGATE:
        return expr_binary(pool, EXPR_SUBTRACT, number_like(model, of.left, 0), of.left);
    case NODE_ADD:
        return expr_binary(pool, EXPR_ADD, of.left, of.right);
    case NODE_SUBTRACT:
        return expr_binary(pool, EXPR_SUBTRACT, of.left, of.right);
    case NODE_MULTIPLY:
        return expr_binary(pool, EXPR_MULTIPLY, of.left, of.right);
    case NODE_DIVIDE:
    case NODE_REMAINDER:
        return division(model, node, of);
    case NODE_ABS:
        of.right = expr_binary(pool, EXPR_SUBTRACT, number_like(model, of.left, 0), of.left);
        return expr_if(pool, expr_binary(pool, EXPR_LESS, of.left, number_like(model, of.left, 0)),
                       of.right, of.left);
    case NODE_MIN:
        return expr_if(pool, ordering(pool, NODE_LESS, of), of.left, of.right);
    default:
        return expr_if(pool, ordering(pool, NODE_LESS, of), of.right, of.left);
    }
}

static const expr *to_boolean(smv_model *model, smv_value value, span place)
{
    if (smv_is_bit(value))
        return smv_as_boolean(model, value, place);
    if (smv_is_kind(value, TYPE_WORD) && value.expr->type.width != 1)
        smv_refuse_type(model, value, place, "a word[1] or an integer");
    const expr *number = smv_is_kind(value, TYPE_WORD) ? smv_as_word(model, value, place)
                                                       : smv_as_integer(model, value, place);
    expr_pool *pool = model->exprs;
    return expr_not(pool, expr_binary(pool, EXPR_EQUAL, number, number_like(model, number, 0)));
}

/* A constant word of any width converts if its value is within the limit. */
static const expr *to_integer(smv_model *model, smv_value value, span place)
{
    if (!smv_is_kind(value, TYPE_WORD))
        return smv_as_integer(model, value, place);
    expr_pool *pool = model->exprs;
    const expr *word = smv_as_word(model, value, place), *number = expr_to_integer(pool, word);
    if (word->reads_variables || word->may_fault)
        return number;
    int64_t low_bits = (int64_t)evaluate(model->constants, number).slots[0];
    if (low_bits < -INTEGER_LIMIT || low_bits > INTEGER_LIMIT)
        return number;
    const expr *same = expr_binary(pool, EXPR_EQUAL, word, number_like(model, word, low_bits));
    return expr_is(smv_folded(model, same), true) ? expr_scalar(pool, low_bits) : number;
}

static const expr *apply(smv_model *model, const smv_node *node, smv_value left, smv_value right)
{
    expr_pool *pool = model->exprs;
    smv_op op = node->op;
    if (op <= NODE_IMPLIES)
        return logic_operator(pool, op, words_or(smv_as_boolean, model, node, left, right));
    if (op == NODE_EQUAL || op == NODE_IN)
        return equality(model, node, left, right);
    if (op == NODE_UNEQUAL)
        return expr_not(pool, equality(model, node, left, right));
    if (op == NODE_BOOL)
        return to_boolean(model, left, node->operands[0]->place);
    if (op == NODE_TOINT)
        return to_integer(model, left, node->operands[0]->place);
    operands numbers = words_or(smv_as_integer, model, node, left, right);
    return op <= NODE_AT_LEAST ? ordering(pool, op, numbers) : arithmetic(model, node, numbers);
}

smv_value smv_apply_operator(smv_model *model, const smv_node *node, smv_value left,
                             smv_value right)
{
    const expr *result = apply(model, node, left, right);
    return smv_value_of(result->type.kind == TYPE_BOOLEAN ? smv_folded(model, result) : result);
}

static const expr *count_true(const smv_context *context, const smv_node *const *conditions,
                              size_t count)
{
    smv_model *model = context->model;
    if (count == 1)
        return smv_convert_bit(model, smv_value_of(smv_lower_boolean(context, *conditions))).expr;
    const expr *first = count_true(context, conditions, count / 2);
    return expr_binary(model->exprs, EXPR_ADD, first,
                       count_true(context, conditions + count / 2, count - count / 2));
}

smv_value smv_lower_count(const smv_context *context, const smv_node *node)
{
    return smv_value_of(count_true(context, node->operands, node->count));
}
