#include <stdlib.h>

#include "lang/murphi/parser.h"

enum {
    LEVEL_CONDITIONAL = 1,
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_XOR,
    LEVEL_AND,
    LEVEL_COMPARISON, /* `!` takes all from here on as its operand */
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
};

static const mu_node *parse_from_level(mu_parser *parser, int level);

/* ---- Operands ---- */

/* As in C and Rumur, `0x` begins a hexadecimal number and any other `0` an octal one. */
static const mu_node *parse_number(mu_parser *parser)
{
    const token *number = cursor_take(&parser->cursor);
    const char *text = number->text->text;
    char *end;
    long long value = strtoll(text, &end, 0);
    if (*end)
        mu_refuse(parser, number->place, "`%s` is no number%s", text,
                  is_digit(text[1]) ? ": a leading 0 makes it octal" : "");
    if (value > INT32_MAX)
        mu_refuse(parser, number->place, "`%s` is too large: the limit is %d", text, INT32_MAX);
    if (text[0] == '0' && is_digit(text[1]) && value > 7)
        diagnose(parser->cursor.messages, SEVERITY_WARNING, number->place,
                 "a leading 0 makes `%s` octal, as in Rumur: it is %lld", text, value);
    return mu_constant(parser, &MU_INTEGER, (cell)value, number->place);
}

/* quantified: (`forall` | `exists`) quantifiers `do` expression `end` */
static const mu_node *parse_quantified(mu_parser *parser)
{
    const token *keyword = cursor_take(&parser->cursor);
    bool is_all = keyword->kind == M_FORALL;
    mu_binders list = {0};
    mu_parse_quantifiers(parser, &list);
    const mu_node *body =
        mu_as_boolean(parser, mu_parse_expression(parser), "the body of a quantifier");
    cursor_accept(&parser->cursor, M_SEMICOLON);
    mu_close(parser, is_all ? M_END_FORALL : M_END_EXISTS, keyword);
    return mu_wrap(parser, is_all ? MU_FORALL : MU_EXISTS, list, body,
                   cursor_since(&parser->cursor, keyword));
}

static void parse_is_undefined(mu_parser *parser, mu_node *test)
{
    const mu_node *operand = test->operands[0] = mu_parse_expression(parser);
    if (!mu_is_designator(operand) || !mu_is_simple(operand->type))
        mu_refuse(parser, operand->place,
                  "`isundefined` takes a variable, field or element of a simple type");
}

static void parse_is_member(mu_parser *parser, mu_node *test)
{
    const mu_node *operand = test->operands[0] = mu_parse_expression(parser);
    cursor_expect(&parser->cursor, M_COMMA);
    const token *word = cursor_expect(&parser->cursor, TOKEN_NAME);
    test->symbol = mu_find(parser, word->text);
    if (!test->symbol)
        mu_refuse_undeclared(parser, word);
    if (test->symbol->kind != MU_NAMES_TYPE || !mu_is_symbolic(test->symbol->type) ||
        !mu_is_symbolic(operand->type))
        mu_refuse(parser, span_join(operand->place, word->place),
                  "`ismember` takes a value of a union, and the name of one of its types");
}

static void parse_count(mu_parser *parser, mu_node *count)
{
    count->type = &MU_INTEGER;
    count->binder = mu_parse_slots(parser);
    if (!cursor_accept(&parser->cursor, M_SEMICOLON))
        cursor_expect(&parser->cursor, M_COMMA);
    count->operands[0] = mu_as_boolean(parser, mu_parse_expression(parser), "what is counted");
    mu_close_scope(parser);
}

/* builtin: WORD `(` ... `)` */
static const mu_node *parse_builtin(mu_parser *parser, mu_node_kind kind,
                                    void (*parse_inside)(mu_parser *, mu_node *))
{
    const token *word = cursor_take(&parser->cursor);
    const token *opening = cursor_expect(&parser->cursor, M_OPEN);
    mu_node made = {.kind = kind, .type = &MU_BOOLEAN};
    parse_inside(parser, &made);
    cursor_close(&parser->cursor, M_CLOSE, opening);
    made.place = cursor_since(&parser->cursor, word);
    return mu_make(parser, made);
}

static const mu_node *parse_bracketed(mu_parser *parser)
{
    const token *opening = cursor_take(&parser->cursor);
    mu_node inner = *mu_parse_expression(parser);
    cursor_close(&parser->cursor, M_CLOSE, opening);
    inner.place = cursor_since(&parser->cursor, opening);
    return arena_copy(parser->arena, &inner, sizeof inner);
}

static const mu_node *parse_operand(mu_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    const mu_node *node;
    switch (mu_next_kind(parser)) {
    case TOKEN_NUMBER:
        return parse_number(parser);
    case M_TRUE:
    case M_FALSE:
        return mu_constant(parser, &MU_BOOLEAN, first->kind == M_TRUE, cursor_take(cursor)->place);
    case M_UNDEFINED:
        parser->model.is_for_cmurphi = true;
        return mu_constant(parser, &MU_UNDEFINED, -1, cursor_take(cursor)->place);
    case M_OPEN:
        return parse_bracketed(parser);
    case M_NOT:
    case M_PLUS:
    case M_MINUS:
    case M_COMPLEMENT:
        cursor_take(cursor);
        node = parse_from_level(parser, first->kind == M_NOT ? LEVEL_COMPARISON : LEVEL_SIGN);
        return mu_prefix(parser, first->kind, node, cursor_since(cursor, first));
    case M_FORALL:
    case M_EXISTS:
        return parse_quantified(parser);
    case M_IS_UNDEFINED:
        return parse_builtin(parser, MU_IS_UNDEFINED, parse_is_undefined);
    case M_IS_MEMBER:
        return parse_builtin(parser, MU_IS_MEMBER, parse_is_member);
    case M_MULTISET_COUNT:
        return parse_builtin(parser, MU_COUNT, parse_count);
    default:
        if (first->kind != TOKEN_NAME)
            cursor_refuse(cursor, "an expression");
        node = mu_parse_reference(parser);
        if (!node->type)
            mu_refuse(parser, node->place, "`%s` is a procedure, so it has no value",
                      first->text->text);
        return node;
    }
}

/* ---- Operators ---- */

static infix_rule rule_at(token_cursor *cursor)
{
    static const int LEVELS[M_UNION] = {
        [M_QUESTION] = LEVEL_CONDITIONAL,
        [M_IMPLIES] = LEVEL_IMPLIES,
        [M_BAR] = LEVEL_OR,
        [M_OR] = LEVEL_OR,
        [M_XOR] = LEVEL_XOR,
        [M_AMPERSAND] = LEVEL_AND,
        [M_AND] = LEVEL_AND,
        [M_LESS] = LEVEL_COMPARISON,
        [M_AT_MOST] = LEVEL_COMPARISON,
        [M_EQUAL] = LEVEL_COMPARISON,
        [M_UNEQUAL] = LEVEL_COMPARISON,
        [M_AT_LEAST] = LEVEL_COMPARISON,
        [M_GREATER] = LEVEL_COMPARISON,
        [M_SHIFT_LEFT] = LEVEL_SHIFT,
        [M_SHIFT_RIGHT] = LEVEL_SHIFT,
        [M_PLUS] = LEVEL_SUM,
        [M_MINUS] = LEVEL_SUM,
        [M_TIMES] = LEVEL_PRODUCT,
        [M_DIVIDE] = LEVEL_PRODUCT,
        [M_REMAINDER] = LEVEL_PRODUCT,
    };
    int kind = cursor->next->kind;
    return (infix_rule){LEVELS[kind], kind, LEVELS[kind] <= LEVEL_IMPLIES};
}

static void *operand_at(token_cursor *cursor)
{
    mu_parser *parser = (mu_parser *)cursor;
    mu_descend(parser);
    const mu_node *operand = parse_operand(parser);
    cursor_ascend(cursor);
    return (void *)operand;
}

static void *combine(token_cursor *cursor, infix_rule rule, const token *first, void *left)
{
    mu_parser *parser = (mu_parser *)cursor;
    const mu_node *then = NULL;
    if (rule.meaning == M_QUESTION) {
        then = mu_parse_expression(parser);
        cursor_expect(cursor, M_COLON);
    }
    const mu_node *right = parse_from_level(parser, rule.level + !rule.groups_right);
    span place = cursor_since(cursor, first);
    return (void *)(then ? mu_conditional(parser, left, then, right, place)
                         : mu_infix(parser, rule.meaning, left, right, place));
}

static const mu_node *parse_from_level(mu_parser *parser, int level)
{
    static const infix_grammar GRAMMAR = {rule_at, operand_at, combine};
    return parse_infix(&parser->cursor, &GRAMMAR, level);
}

const mu_node *mu_parse_expression(mu_parser *parser)
{
    return parse_from_level(parser, LEVEL_CONDITIONAL);
}
