/* Expressions, types and references. */
#include <stdlib.h>

#include "lang/ks/parser.h"

enum {
    LEVEL_CHOICE = 1,
    LEVEL_IFF,
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
};

enum {
    MOST_LINKS = 20000 /* in a run of operators or indices, each of which deepens the tree */
};

static const infix_grammar GRAMMAR;

static ks_term *new_term(ks_parser *parser, const token *first, ks_term made)
{
    made.place = cursor_since(&parser->cursor, first);
    made.depth = made.left ? made.left->depth + 1 : 0;
    if (made.depth > MOST_LINKS)
        refuse(parser->cursor.messages, made.place, "this has more than %d operators in a row",
               MOST_LINKS);
    return arena_copy(parser->arena, &made, sizeof made);
}

const ks_term *ks_parse_name(ks_parser *parser)
{
    const token *named = cursor_expect(&parser->cursor, TOKEN_NAME);
    return new_term(parser, named, (ks_term){.kind = KS_NAME, .name = named->text});
}

static const ks_term *number(ks_parser *parser)
{
    const token *digits = cursor_take(&parser->cursor);
    unsigned long long value = strtoull(digits->text->text, NULL, 10);
    if (value > INT32_MAX)
        refuse(parser->cursor.messages, digits->place, "this number is too large: the limit is %d",
               INT32_MAX);
    return new_term(parser, digits,
                    (ks_term){.kind = KS_NUMBER, .value = (int)value, .name = digits->text});
}

/* list: [expression {"," expression}] closing */
static ks_terms expression_list(ks_parser *parser, int closing)
{
    const token *opening = parser->cursor.next - 1;
    ks_terms list = {0};
    if (!cursor_at(&parser->cursor, closing)) {
        do
            vec_push(parser->arena, &list, ks_parse_expression(parser));
        while (cursor_accept(&parser->cursor, K_COMMA));
    }
    cursor_close(&parser->cursor, closing, opening);
    return list;
}

/* call: NAME ["(" list] */
const ks_term *ks_parse_call(ks_parser *parser)
{
    const token *first = parser->cursor.next;
    const ks_term *named = ks_parse_name(parser);
    if (!ks_accept_on_line(parser, K_OPEN))
        return named;
    ks_terms arguments = expression_list(parser, K_CLOSE);
    return new_term(parser, first,
                    (ks_term){.kind = KS_CALL, .name = named->name, .list = arguments});
}

/* indices: {"[" type "]"}, since an array's index may be a range where it is declared */
static const ks_term *indices(ks_parser *parser, const token *first, const ks_term *indexed)
{
    while (ks_accept_on_line(parser, K_OPEN_BRACKET)) {
        const token *opening = parser->cursor.next - 1;
        const ks_term *index = ks_parse_type(parser);
        cursor_close(&parser->cursor, K_CLOSE_BRACKET, opening);
        indexed =
            new_term(parser, first, (ks_term){.kind = KS_INDEX, .left = indexed, .right = index});
    }
    return indexed;
}

/* reference: (NAME | NUMBER | STRING) indices */
const ks_term *ks_parse_reference(ks_parser *parser, const char *wanted)
{
    const token *first = parser->cursor.next;
    if (first->kind != TOKEN_NAME && first->kind != TOKEN_NUMBER && first->kind != TOKEN_STRING)
        cursor_refuse(&parser->cursor, wanted);
    const name *text = cursor_take(&parser->cursor)->text;
    if (first->kind == TOKEN_STRING)
        text = name_intern(scanner_names(parser->scanner), text->text + 1, text->length - 2);
    return indices(parser, first,
                   new_term(parser, first, (ks_term){.kind = KS_NAME, .name = text}));
}

ks_terms ks_parse_references(ks_parser *parser, const char *wanted)
{
    token_cursor *cursor = &parser->cursor;
    const token *opening = cursor->next;
    bool has_braces = cursor_accept(cursor, K_OPEN_BRACE);
    ks_terms list = {0};
    if (!has_braces || !cursor_at(cursor, K_CLOSE_BRACE)) {
        do
            vec_push(parser->arena, &list, ks_parse_reference(parser, wanted));
        while (cursor_accept(cursor, K_COMMA));
    }
    if (has_braces)
        cursor_close(cursor, K_CLOSE_BRACE, opening);
    return list;
}

/* quantified: ("forall" | "exists" | "count") NAME "in" type ":" expression */
static const ks_term *quantified(ks_parser *parser, ks_term_kind kind)
{
    const token *first = cursor_take(&parser->cursor);
    ks_term made = {.kind = kind, .name = cursor_take(&parser->cursor)->text};
    cursor_expect_word(&parser->cursor, "in");
    made.left = ks_parse_type(parser);
    cursor_expect(&parser->cursor, K_COLON);
    made.right = ks_parse_expression(parser);
    return new_term(parser, first, made);
}

/* named: quantified | call indices ["." reference] */
static const ks_term *named(ks_parser *parser)
{
    static const struct {
        const char *word;
        ks_term_kind kind;
    } QUANTIFIERS[] = {{"forall", KS_FORALL}, {"exists", KS_EXISTS}, {"count", KS_COUNT}};
    const token *first = parser->cursor.next;
    if (first[1].kind == TOKEN_NAME && !first[1].starts_line)
        for (size_t i = 0; i < sizeof QUANTIFIERS / sizeof *QUANTIFIERS; i++)
            if (token_is_word(first, QUANTIFIERS[i].word))
                return quantified(parser, QUANTIFIERS[i].kind);
    const ks_term *owner = indices(parser, first, ks_parse_call(parser));
    if (!cursor_accept(&parser->cursor, K_DOT))
        return owner;
    const ks_term *member = ks_parse_reference(parser, "a state, a label or a variable");
    return new_term(parser, first, (ks_term){.kind = KS_MEMBER, .left = owner, .right = member});
}

/* primary: NUMBER | "true" | "false" | named | reference | "(" expression ")" | "[" list */
static const ks_term *primary(ks_parser *parser)
{
    token_cursor *cursor = &parser->cursor;
    const token *first = cursor->next;
    if (cursor_at(cursor, TOKEN_NUMBER))
        return number(parser);
    if (cursor_at(cursor, TOKEN_NAME))
        return named(parser);
    if (cursor_at(cursor, TOKEN_STRING))
        return ks_parse_reference(parser, "a state or a label");
    if (cursor_accept(cursor, K_TRUE) || cursor_accept(cursor, K_FALSE))
        return new_term(parser, first,
                        (ks_term){.kind = KS_BOOLEAN, .value = first->kind == K_TRUE});
    if (cursor_accept(cursor, K_OPEN_BRACKET)) {
        ks_terms list = expression_list(parser, K_CLOSE_BRACKET);
        return new_term(parser, first, (ks_term){.kind = KS_LIST, .list = list});
    }
    if (!cursor_accept(cursor, K_OPEN))
        cursor_refuse(cursor, "an expression");
    const ks_term *inner = ks_parse_expression(parser);
    cursor_close(cursor, K_CLOSE, first);
    return new_term(parser, first, *inner);
}

/* operand: "!" comparison | "-" operand | primary; so `!x = 1` is `!(x = 1)`, as in formulas */
static void *operand(token_cursor *cursor)
{
    ks_parser *parser = (ks_parser *)cursor;
    const token *first = cursor->next;
    ks_descend(parser);
    ks_term made = {.kind = KS_UNARY, .value = first->kind};
    if (cursor_accept(cursor, K_NOT))
        made.left = parse_infix(cursor, &GRAMMAR, LEVEL_COMPARISON);
    else if (cursor_accept(cursor, K_MINUS))
        made.left = operand(cursor);
    const ks_term *read = made.left ? new_term(parser, first, made) : primary(parser);
    cursor_ascend(cursor);
    return (void *)read;
}

static infix_rule rule(token_cursor *cursor)
{
    static const int LEVELS[K_KIND_COUNT] = {[K_QUESTION] = LEVEL_CHOICE,
                                             [K_IFF] = LEVEL_IFF,
                                             [K_ARROW] = LEVEL_IMPLIES,
                                             [K_OR] = LEVEL_OR,
                                             [K_AND] = LEVEL_AND,
                                             [K_EQUAL] = LEVEL_COMPARISON,
                                             [K_UNEQUAL] = LEVEL_COMPARISON,
                                             [K_LESS] = LEVEL_COMPARISON,
                                             [K_AT_MOST] = LEVEL_COMPARISON,
                                             [K_GREATER] = LEVEL_COMPARISON,
                                             [K_AT_LEAST] = LEVEL_COMPARISON,
                                             [K_PLUS] = LEVEL_SUM,
                                             [K_MINUS] = LEVEL_SUM,
                                             [K_TIMES] = LEVEL_PRODUCT,
                                             [K_DIVIDE] = LEVEL_PRODUCT,
                                             [K_MODULO] = LEVEL_PRODUCT};
    int kind = cursor->next->kind;
    return (infix_rule){LEVELS[kind], kind, kind == K_ARROW || kind == K_QUESTION};
}

static void *combine(token_cursor *cursor, infix_rule found, const token *first, void *left)
{
    ks_parser *parser = (ks_parser *)cursor;
    ks_term made = {.kind = KS_BINARY, .value = found.meaning, .left = left};
    if (found.meaning == K_QUESTION) {
        made.kind = KS_CHOICE;
        made.right = ks_parse_expression(parser);
        cursor_expect(cursor, K_COLON);
        made.third = parse_right_operand(cursor, &GRAMMAR, found);
    } else {
        made.right = parse_right_operand(cursor, &GRAMMAR, found);
    }
    if (found.level == LEVEL_COMPARISON && rule(cursor).level == LEVEL_COMPARISON)
        refuse_with_hint(cursor->messages, cursor->next->place,
                         "join them with `&&`, as in `0 < x && x < 5`",
                         "comparisons cannot be chained");
    return new_term(parser, first, made);
}

static const infix_grammar GRAMMAR = {rule, operand, combine};

const ks_term *ks_parse_expression(ks_parser *parser)
{
    return parse_infix(&parser->cursor, &GRAMMAR, LEVEL_CHOICE);
}

/* type: "{" references "}" | expression [".." expression] */
const ks_term *ks_parse_type(ks_parser *parser)
{
    const token *first = parser->cursor.next;
    if (first->kind == K_OPEN_BRACE) {
        ks_terms symbols = ks_parse_references(parser, "a name");
        return new_term(parser, first, (ks_term){.kind = KS_ENUMERATION, .list = symbols});
    }
    const ks_term *low = ks_parse_expression(parser);
    if (!cursor_accept(&parser->cursor, K_DOTS))
        return low;
    const ks_term *high = parse_infix(&parser->cursor, &GRAMMAR, LEVEL_SUM);
    return new_term(parser, first, (ks_term){.kind = KS_RANGE, .left = low, .right = high});
}
