/* The operators that make or reshape words. */
#include "lang/smv/lower.h"

static const expr *lower_word(const smv_context *context, const smv_node *node)
{
    return smv_as_word(context->model, smv_lower(context, node), node->place);
}

static uint32_t lower_width(const smv_context *context, const smv_node *node)
{
    return (uint32_t)smv_lower_constant(context, node, "a word's width", 1, SMV_MAX_WORD_WIDTH);
}

static uint32_t bits_for(uint32_t largest)
{
    return 32 - (uint32_t)__builtin_clz(largest);
}

/* Whether an integer or an unsigned word is from 0 to `width`. */
static const expr *is_valid_distance(smv_model *model, const expr *distance, uint32_t width)
{
    expr_pool *pool = model->exprs;
    type of = distance->type;
    const expr *is_invalid = expr_boolean(pool, false);
    if (of.kind == TYPE_WORD && of.width >= bits_for(width + 1))
        is_invalid = expr_binary(pool, EXPR_LESS, smv_word_constant(model, of, width), distance);
    if (of.kind == TYPE_SCALAR && of.high > width)
        is_invalid = expr_binary(pool, EXPR_LESS, expr_scalar(pool, width), distance);
    if (of.kind == TYPE_SCALAR && of.low < 0)
        is_invalid = expr_binary(pool, EXPR_OR, is_invalid,
                                 expr_binary(pool, EXPR_LESS, distance, expr_scalar(pool, 0)));
    return expr_not(pool, is_invalid);
}

static const expr *shift(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    const expr *word = lower_word(context, node->operands[0]);
    smv_value by = smv_lower(context, node->operands[1]);
    span place = node->operands[1]->place;
    if (smv_is_kind(by, TYPE_WORD) && by.expr->type.is_signed)
        smv_refuse_type(model, by, place, "an integer or an unsigned word");
    const expr *distance = smv_is_kind(by, TYPE_WORD) ? smv_as_word(model, by, place)
                                                      : smv_as_integer(model, by, place);
    uint32_t width = word->type.width;
    const expr *low_bits = expr_slice(model->exprs, distance, 0, type_word(bits_for(width), false));
    const expr *shifted =
        expr_binary(model->exprs, node->op == NODE_SHIFT_LEFT ? EXPR_SHIFT_LEFT : EXPR_SHIFT_RIGHT,
                    word, low_bits);
    fault_site site = {.place = node->place,
                       .message = arena_format(
                           model->arena, "the distance of this shift is outside 0..%u", width)};
    return smv_guard(model, is_valid_distance(model, distance, width), smv_value_of(shifted), site)
        .expr;
}

static const expr *concatenation(const smv_context *context, const smv_node *node)
{
    const expr *high = lower_word(context, node->operands[0]);
    const expr *low = lower_word(context, node->operands[1]);
    if (high->type.width + low->type.width > SMV_MAX_WORD_WIDTH)
        refuse(context->model->messages, node->place, "a word has from 1 to %d bits",
               SMV_MAX_WORD_WIDTH);
    return expr_binary(context->model->exprs, EXPR_CONCATENATE, high, low);
}

static const expr *bit_selection(const smv_context *context, const smv_node *node, const expr *word)
{
    int64_t highest =
        smv_lower_constant(context, node->operands[1], "the highest bit", 0, word->type.width - 1);
    int64_t lowest = smv_lower_constant(context, node->operands[2], "the lowest bit", 0, highest);
    return expr_slice(context->model->exprs, word, (uint32_t)lowest,
                      type_word((uint32_t)(highest - lowest) + 1, false));
}

/* A signed word keeps its sign bit even when it shrinks. */
static const expr *resized(expr_pool *pool, const expr *word, uint32_t width)
{
    type from = word->type;
    if (from.is_signed && width < from.width) {
        const expr *sign = expr_slice(pool, word, from.width - 1, type_word(1, false));
        word = width == 1 ? sign
                          : expr_binary(pool, EXPR_CONCATENATE, sign,
                                        expr_slice(pool, word, 0, type_word(width - 1, false)));
    }
    return expr_slice(pool, word, 0, type_word(width, from.is_signed));
}

/* As in NuSMV, an unsigned word may be given as a negative number, and a signed word[1] as any
 * positive one. */
static const expr *word_constant(const smv_context *context, const smv_node *node)
{
    type of = type_word(lower_width(context, node->operands[1]), node->op == NODE_SWCONST);
    int64_t half = of.width < 62 ? INT64_C(1) << (of.width - 1) : INTEGER_LIMIT;
    int64_t highest = of.is_signed ? half - 1 : 2 * half - 1;
    int64_t number = smv_lower_constant(context, node->operands[0], "the value of this word", -half,
                                        highest ? highest : INTEGER_LIMIT);
    return smv_word_constant(context->model, of, number);
}

static const expr *cast(const smv_context *context, const smv_node *node)
{
    smv_model *model = context->model;
    type of = type_word(lower_width(context, node->operands[1]), node->op == NODE_TO_SIGNED);
    smv_value value = smv_lower(context, node->operands[0]);
    return expr_slice(model->exprs, smv_as_integer(model, value, node->operands[0]->place), 0, of);
}

/* The operators whose first operand is a word, and whose others are constants. */
static const expr *reshape(const smv_context *context, const smv_node *node)
{
    expr_pool *pool = context->model->exprs;
    const expr *word = lower_word(context, node->operands[0]);
    uint32_t width = word->type.width;
    switch (node->op) {
    case NODE_BITS:
        return bit_selection(context, node, word);
    case NODE_EXTEND:
        return resized(pool, word,
                       width + (uint32_t)smv_lower_constant(context, node->operands[1],
                                                            "the number of bits to add", 0,
                                                            SMV_MAX_WORD_WIDTH - width));
    case NODE_RESIZE:
        return resized(pool, word, lower_width(context, node->operands[1]));
    default:
        if (word->type.is_signed == (node->op == NODE_SIGNED))
            smv_refuse_type(context->model, smv_value_of(word), node->operands[0]->place,
                            word->type.is_signed ? "an unsigned word" : "a signed word");
        return expr_slice(pool, word, 0, type_word(width, node->op == NODE_SIGNED));
    }
}

static const expr *word_operator(const smv_context *context, const smv_node *node)
{
    expr_pool *pool = context->model->exprs;
    switch (node->op) {
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT:
        return shift(context, node);
    case NODE_CONCATENATE:
        return concatenation(context, node);
    case NODE_WORD1:
        return expr_slice(pool, smv_lower_boolean(context, node->operands[0]), 0,
                          type_word(1, false));
    case NODE_SIZEOF: {
        smv_context unread = *context;
        unread.forbids_inputs = unread.forbids_next = false;
        return expr_scalar(pool, lower_word(&unread, node->operands[0])->type.width);
    }
    case NODE_UWCONST:
    case NODE_SWCONST:
        return word_constant(context, node);
    case NODE_TO_UNSIGNED:
    case NODE_TO_SIGNED:
        return cast(context, node);
    default:
        return reshape(context, node);
    }
}

smv_value smv_lower_word_operator(const smv_context *context, const smv_node *node)
{
    return smv_value_of(
        smv_within_limits(context->model, word_operator(context, node), node->place));
}
