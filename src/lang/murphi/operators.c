/* Murphi's operators: the types that they take and yield, and their value on constants. */
#include "lang/murphi/parser.h"

static bool is_constant(const mu_node *node)
{
    return node->kind == MU_CONSTANT && mu_is_simple(node->type) &&
           interval_has(node->type->values, node->value);
}

static const mu_node *binary(mu_parser *parser, code_op op, const mu_node *left,
                             const mu_node *right, span place)
{
    const mu_type *type = op >= CODE_EQUAL ? &MU_BOOLEAN : &MU_INTEGER;
    if (is_constant(left) && is_constant(right)) {
        interval_result folded =
            interval_apply(op, interval_of(left->value), interval_of(right->value));
        if (!folded.may_fault)
            return mu_constant(parser, type, folded.value.low, place);
    }
    return mu_make(
        parser,
        (mu_node){
            .kind = MU_BINARY, .op = op, .type = type, .place = place, .operands = {left, right}});
}

static const mu_node *boolean(mu_parser *parser, mu_node_kind kind, const mu_node *left,
                              const mu_node *right, span place)
{
    return mu_make(
        parser,
        (mu_node){.kind = kind, .type = &MU_BOOLEAN, .place = place, .operands = {left, right}});
}

static const mu_node *negation(mu_parser *parser, const mu_node *operand, span place)
{
    if (is_constant(operand))
        return mu_constant(parser, &MU_BOOLEAN, !operand->value, place);
    return boolean(parser, MU_NOT, operand, NULL, place);
}

const mu_node *mu_prefix(mu_parser *parser, int sign, const mu_node *operand, span place)
{
    if (sign == M_NOT)
        return negation(parser, mu_as_boolean(parser, operand, "the operand of `!`"), place);
    mu_as_integer(parser, operand, "the operand of a sign");
    return binary(parser, sign == M_PLUS ? CODE_ADD : CODE_SUBTRACT,
                  mu_constant(parser, &MU_INTEGER, sign == M_COMPLEMENT ? -1 : 0, place), operand,
                  place);
}

static const mu_node *connective(mu_parser *parser, mu_node_kind kind, const mu_node *left,
                                 const mu_node *right, span place)
{
    mu_as_boolean(parser, left, "the operand of a logical operator");
    mu_as_boolean(parser, right, "the operand of a logical operator");
    if (is_constant(left) && left->value == (kind == MU_OR))
        return mu_constant(parser, &MU_BOOLEAN, left->value, place);
    if (is_constant(left) && is_constant(right))
        return mu_constant(parser, &MU_BOOLEAN, right->value, place);
    return boolean(parser, kind, left, right, place);
}

/* The type in which the values of both can meet; if there is none, the first's. */
static const mu_type *common_type(mu_parser *parser, const mu_type *first, const mu_type *second)
{
    if (first == &MU_UNDEFINED)
        return second;
    if (first->kind == MU_RANGE && second->kind == MU_RANGE)
        return &MU_INTEGER;
    if (first == second || !mu_is_symbolic(first) || !mu_is_symbolic(second) ||
        (first->kind != MU_UNION && second->kind != MU_UNION))
        return first;
    if (first->kind != MU_UNION)
        return second;
    mu_type *both = arena_new(parser->arena, mu_type);
    *both = (mu_type){.kind = MU_UNION, .size = 1};
    mu_unite(parser->arena, both, first);
    mu_unite(parser->arena, both, second);
    bool overlap = both->parts.count < first->parts.count + mu_part_count(second);
    return overlap && both->parts.count > first->parts.count ? both : first;
}

static const mu_node *widened(mu_parser *parser, const mu_node *node, const mu_type *type,
                              const char *role)
{
    return type == &MU_INTEGER ? node : mu_convert(parser, node, type, role);
}

static const mu_node *equality(mu_parser *parser, const mu_node *left, const mu_node *right,
                               span place)
{
    if (left->type == &MU_UNDEFINED || right->type == &MU_UNDEFINED) {
        diagnose(parser->cursor.messages, SEVERITY_ERROR, place,
                 "nothing can be compared with `undefined`");
        diagnose_hint(parser->cursor.messages, "use `isundefined(...)`");
        refuse_diagnosed(parser->cursor.messages);
    }
    if (left->type->has_multiset)
        mu_refuse(parser, place, "multisets cannot be compared");
    const mu_type *type = common_type(parser, left->type, right->type);
    left = widened(parser, left, type, "the left side of this comparison");
    right = widened(parser, right, type, "the right side of this comparison");
    return mu_is_simple(type) ? binary(parser, CODE_EQUAL, left, right, place)
                              : boolean(parser, MU_SAME, left, right, place);
}

static const mu_node *arithmetic(mu_parser *parser, int sign, const mu_node *left,
                                 const mu_node *right, span place)
{
    static const code_op OPS[] = {
        [M_AMPERSAND] = CODE_BIT_AND,
        [M_BAR] = CODE_BIT_OR,
        [M_XOR] = CODE_BIT_XOR,
        [M_PLUS] = CODE_ADD,
        [M_MINUS] = CODE_SUBTRACT,
        [M_TIMES] = CODE_MULTIPLY,
        [M_DIVIDE] = CODE_DIVIDE,
        [M_REMAINDER] = CODE_REMAINDER,
        [M_SHIFT_LEFT] = CODE_SHIFT_LEFT,
        [M_SHIFT_RIGHT] = CODE_SHIFT_RIGHT,
        [M_LESS] = CODE_LESS,
        [M_AT_MOST] = CODE_AT_MOST,
        [M_AT_LEAST] = CODE_LESS,
        [M_GREATER] = CODE_AT_MOST,
    };
    const char *role = OPS[sign] >= CODE_LESS ? "an operand of `<`, `<=`, `>=` or `>`"
                                              : "an operand of arithmetic";
    mu_as_integer(parser, left, role);
    mu_as_integer(parser, right, role);
    const mu_node *result = binary(parser, OPS[sign], left, right, place);
    return sign == M_AT_LEAST || sign == M_GREATER ? negation(parser, result, place) : result;
}

const mu_node *mu_infix(mu_parser *parser, int sign, const mu_node *left, const mu_node *right,
                        span place)
{
    bool is_logical = left->type->kind != MU_RANGE;
    if (sign == M_AND || (sign == M_AMPERSAND && is_logical))
        return connective(parser, MU_AND, left, right, place);
    if (sign == M_OR || (sign == M_BAR && is_logical))
        return connective(parser, MU_OR, left, right, place);
    if (sign == M_IMPLIES) {
        mu_as_boolean(parser, left, "the operand of a logical operator");
        return connective(parser, MU_OR, negation(parser, left, left->place), right, place);
    }
    if (sign == M_EQUAL)
        return equality(parser, left, right, place);
    if (sign == M_UNEQUAL)
        return negation(parser, equality(parser, left, right, place), place);
    return arithmetic(parser, sign, left, right, place);
}

const mu_node *mu_conditional(mu_parser *parser, const mu_node *condition, const mu_node *then,
                              const mu_node *otherwise, span place)
{
    mu_as_boolean(parser, condition, "the condition of `?`");
    const mu_type *type = common_type(parser, then->type, otherwise->type);
    then = widened(parser, then, type, "the first alternative");
    otherwise = widened(parser, otherwise, type, "the second alternative");
    if (is_constant(condition) && is_constant(condition->value ? then : otherwise))
        return mu_constant(parser, type, (condition->value ? then : otherwise)->value, place);
    return mu_make(parser, (mu_node){.kind = MU_CONDITIONAL,
                                     .type = type,
                                     .place = place,
                                     .operands = {condition, then, otherwise}});
}
