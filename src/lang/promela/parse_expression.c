/* Operators, with SPIN's precedence. Those of LTL count only in a formula. */
#include "lang/promela/estimate.h"
#include "lang/promela/parser.h"
#include "logic/formula.h"

enum {
    LEVEL_IMPLIES = 1,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_UNTIL, /* and the operand of `[]` and `<>` */
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
};

/* Operators that are spelled only as words. */
enum {
    WORD_UNTIL = P_TOKEN_COUNT,
    WORD_WEAK_UNTIL,
    WORD_RELEASE,
    WORD_NEXT,
    OPERATOR_COUNT,
};

static const spelling FORMULA_WORDS[] = {
    {"U", WORD_UNTIL},      {"until", WORD_UNTIL},          {"stronguntil", WORD_UNTIL},
    {"W", WORD_WEAK_UNTIL}, {"weakuntil", WORD_WEAK_UNTIL}, {"V", WORD_RELEASE},
    {"X", WORD_NEXT},       {"release", WORD_RELEASE},      {"next", WORD_NEXT},
    {"always", P_ALWAYS},   {"eventually", P_EVENTUALLY},   {"implies", P_ARROW},
    {"equivalent", P_IFF},
};

static const struct {
    int level;
    code_op op;
    bool swaps;
} INFIX[OPERATOR_COUNT] = {
    [P_ARROW] = {.level = LEVEL_IMPLIES},
    [P_IFF] = {.level = LEVEL_IMPLIES},
    [P_OR] = {.level = LEVEL_OR},
    [P_AND] = {.level = LEVEL_AND},
    [WORD_UNTIL] = {.level = LEVEL_UNTIL},
    [WORD_WEAK_UNTIL] = {.level = LEVEL_UNTIL},
    [WORD_RELEASE] = {.level = LEVEL_UNTIL},
    [P_BIT_OR] = {LEVEL_BIT_OR, CODE_BIT_OR, false},
    [P_BIT_XOR] = {LEVEL_BIT_XOR, CODE_BIT_XOR, false},
    [P_BIT_AND] = {LEVEL_BIT_AND, CODE_BIT_AND, false},
    [P_EQUAL] = {LEVEL_EQUALITY, CODE_EQUAL, false},
    [P_UNEQUAL] = {LEVEL_EQUALITY, CODE_UNEQUAL, false},
    [P_LESS] = {LEVEL_ORDER, CODE_LESS, false},
    [P_AT_MOST] = {LEVEL_ORDER, CODE_AT_MOST, false},
    [P_GREATER] = {LEVEL_ORDER, CODE_LESS, true},
    [P_AT_LEAST] = {LEVEL_ORDER, CODE_AT_MOST, true},
    [P_SHIFT_LEFT] = {LEVEL_SHIFT, CODE_SHIFT_LEFT, false},
    [P_SHIFT_RIGHT] = {LEVEL_SHIFT, CODE_SHIFT_RIGHT, false},
    [P_PLUS] = {LEVEL_SUM, CODE_ADD, false},
    [P_MINUS] = {LEVEL_SUM, CODE_SUBTRACT, false},
    [P_TIMES] = {LEVEL_PRODUCT, CODE_MULTIPLY, false},
    [P_DIVIDE] = {LEVEL_PRODUCT, CODE_DIVIDE, false},
    [P_REMAINDER] = {LEVEL_PRODUCT, CODE_REMAINDER, false},
};

static const infix_grammar GRAMMAR;

static int next_operator(const pml_parser *parser)
{
    for (size_t i = 0; parser->in_formula && i < sizeof FORMULA_WORDS / sizeof(spelling); i++)
        if (cursor_at_word(&parser->cursor, FORMULA_WORDS[i].text))
            return FORMULA_WORDS[i].kind;
    return parser->cursor.next->kind;
}

static infix_rule rule(token_cursor *cursor)
{
    const pml_parser *parser = (pml_parser *)cursor;
    int kind = next_operator(parser);
    if ((INFIX[kind].level == LEVEL_IMPLIES && !parser->in_formula) ||
        (kind == P_MINUS && pml_at_line_break(parser)))
        return (infix_rule){0};
    return (infix_rule){.level = INFIX[kind].level, .meaning = kind};
}

/* Remembers the tokens, which name the atoms of formulas. */
static term *written(pml_parser *parser, const term *read, const token *first)
{
    term *copy = arena_copy(parser->arena, read, sizeof *read);
    copy->first = first;
    copy->end = parser->cursor.next;
    return copy;
}

static term *temporal(pml_parser *parser, cell op, const term *left, const term *right, span place)
{
    term *made = pml_term(parser, TERM_TEMPORAL, place, left, right);
    made->value = op;
    return made;
}

static const term *apply(pml_parser *parser, int kind, const term *left, const term *right,
                         span place)
{
    switch (kind) {
    case P_ARROW:
        return pml_term(parser, TERM_OR, place, pml_term(parser, TERM_NOT, left->place, left, NULL),
                        right);
    case P_IFF:
        return pml_term(parser, TERM_IFF, place, left, right);
    case P_OR:
        return pml_term(parser, TERM_OR, place, left, right);
    case P_AND:
        return pml_term(parser, TERM_AND, place, left, right);
    case WORD_UNTIL:
        return temporal(parser, FORMULA_UNTIL, left, right, place);
    case WORD_RELEASE:
        return temporal(parser, FORMULA_RELEASE, left, right, place);
    case WORD_WEAK_UNTIL:
        return temporal(parser, WEAK_UNTIL, left, right, place);
    default:
        return INFIX[kind].swaps ? pml_binary(parser, INFIX[kind].op, right, left, place)
                                 : pml_binary(parser, INFIX[kind].op, left, right, place);
    }
}

static void *combine(token_cursor *cursor, infix_rule taken, const token *first, void *left)
{
    pml_parser *parser = (pml_parser *)cursor;
    const term *right = parse_right_operand(cursor, &GRAMMAR, taken);
    if (taken.meaning == P_ARROW && cursor_accept(cursor, P_COLON)) {
        term *choice = pml_term(parser, TERM_CONDITIONAL, first->place, left, right);
        pml_add_operand(parser, choice, parse_right_operand(cursor, &GRAMMAR, taken));
        return written(parser, choice, first);
    }
    return written(parser, apply(parser, taken.meaning, left, right, cursor_since(cursor, first)),
                   first);
}

/* A model may have a variable such as `next`. */
static bool at_name_of_variable(const pml_parser *parser)
{
    int second = cursor_second(&parser->cursor);
    return cursor_at(&parser->cursor, TOKEN_NAME) && pml_find(parser, parser->cursor.next->text) &&
           second != P_OPEN && second != P_NOT && second != TOKEN_NAME;
}

static int prefix_level(const pml_parser *parser, int kind)
{
    if (kind == P_NOT || kind == P_SORTED_SEND || kind == P_MINUS || kind == P_COMPLEMENT)
        return LEVEL_PREFIX;
    if (!parser->in_formula || at_name_of_variable(parser))
        return 0;
    if (kind == P_ALWAYS || kind == P_EVENTUALLY)
        return LEVEL_UNTIL;
    return kind == WORD_NEXT ? LEVEL_BIT_OR : 0;
}

static const term *apply_prefix(pml_parser *parser, int kind, const term *operand, span place)
{
    switch (kind) {
    case P_NOT:
        return pml_term(parser, TERM_NOT, place, operand, NULL);
    case P_SORTED_SEND:
        return pml_term(parser, TERM_NOT, place, apply_prefix(parser, P_NOT, operand, place), NULL);
    case P_MINUS:
        return pml_binary(parser, CODE_SUBTRACT, pml_number(parser, 0, place), operand, place);
    case P_COMPLEMENT:
        return pml_binary(parser, CODE_BIT_XOR, operand, pml_number(parser, -1, place), place);
    case P_ALWAYS:
        return temporal(parser, FORMULA_GLOBALLY, operand, NULL, place);
    case P_EVENTUALLY:
        return temporal(parser, FORMULA_FINALLY, operand, NULL, place);
    default:
        return temporal(parser, FORMULA_NEXT, operand, NULL, place);
    }
}

/* operand := { '!' | '-' | '~' | '[]' | '<>' | 'X' } primary */
static void *operand(token_cursor *cursor)
{
    pml_parser *parser = (pml_parser *)cursor;
    const token *first = cursor->next;
    int kind = next_operator(parser), level = prefix_level(parser, kind);
    if (!level)
        return written(parser, pml_primary(parser), first);
    cursor_take(cursor);
    if (kind == P_MINUS && strcmp(cursor->next->text->text, "2147483648") == 0)
        return written(parser, pml_number(parser, INT32_MIN, cursor_take(cursor)->place), first);
    const term *inner = parse_infix(cursor, &GRAMMAR, level);
    return written(parser, apply_prefix(parser, kind, inner, cursor_since(cursor, first)), first);
}

static const infix_grammar GRAMMAR = {rule, operand, combine};

const term *pml_expression(pml_parser *parser)
{
    return parse_infix(&parser->cursor, &GRAMMAR, LEVEL_IMPLIES);
}

const term *pml_disjunction(pml_parser *parser)
{
    return parse_infix(&parser->cursor, &GRAMMAR, LEVEL_OR);
}

const term *pml_sum(pml_parser *parser)
{
    return parse_infix(&parser->cursor, &GRAMMAR, LEVEL_SUM);
}

cell pml_require_constant(pml_parser *parser, const term *read, interval allowed, const char *what)
{
    interval values = pml_estimate(NULL, read);
    if (!interval_is_single(values))
        refuse(parser->cursor.messages, read->place, "%s must be a constant", what);
    if (!interval_covers(allowed, values))
        refuse(parser->cursor.messages, read->place, "%s must be from %d to %d, but is %d", what,
               allowed.low, allowed.high, values.low);
    return values.low;
}
