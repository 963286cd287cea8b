#include "lang/uppaal/precedence.h"

/* In current UPPAAL. */
static const int LEVELS[T_KIND_COUNT] = {
    [T_QUESTION] = LEVEL_CHOICE,   [T_OR] = LEVEL_OR,
    [T_IMPLY] = LEVEL_OR,          [T_XOR] = LEVEL_OR,
    [T_AND] = LEVEL_AND,           [T_BIT_OR] = LEVEL_BIT_OR,
    [T_BIT_XOR] = LEVEL_BIT_XOR,   [T_BIT_AND] = LEVEL_BIT_AND,
    [T_EQUAL] = LEVEL_EQUALITY,    [T_UNEQUAL] = LEVEL_EQUALITY,
    [T_LESS] = LEVEL_ORDER,        [T_AT_MOST] = LEVEL_ORDER,
    [T_AT_LEAST] = LEVEL_ORDER,    [T_GREATER] = LEVEL_ORDER,
    [T_MINIMUM] = LEVEL_EXTREME,   [T_MAXIMUM] = LEVEL_EXTREME,
    [T_SHIFT_LEFT] = LEVEL_SHIFT,  [T_SHIFT_RIGHT] = LEVEL_SHIFT,
    [T_PLUS] = LEVEL_SUM,          [T_MINUS] = LEVEL_SUM,
    [T_TIMES] = LEVEL_PRODUCT,     [T_DIVIDE] = LEVEL_PRODUCT,
    [T_REMAINDER] = LEVEL_PRODUCT, [T_POWER] = LEVEL_POWER,
    [T_NOT] = LEVEL_PREFIX,
};

static infix_rule word_rule(const xta_parser *parser, int meaning)
{
    int loose = meaning == T_AND ? LEVEL_LOOSE_AND : LEVEL_LOOSE_OR;
    return (infix_rule){parser->has_loose_words ? loose : LEVELS[meaning], meaning, false};
}

infix_rule xta_infix_rule(token_cursor *cursor)
{
    const xta_parser *parser = (xta_parser *)cursor;
    int kind = cursor->next->kind;
    if (kind == T_AND_WORD || kind == T_OR_WORD)
        return word_rule(parser, kind == T_AND_WORD ? T_AND : T_OR);
    if (kind == T_IMPLY || cursor_at_word(cursor, "xor"))
        return word_rule(parser, kind == T_IMPLY ? T_IMPLY : T_XOR);
    if (kind == T_ASSIGN)
        return (infix_rule){LEVEL_ASSIGN, kind, true};
    if (kind >= T_PLUS_ASSIGN)
        return (infix_rule){LEVEL_ASSIGN, kind - T_PLUS_ASSIGN + T_PLUS, true};
    return (infix_rule){kind == T_NOT ? 0 : LEVELS[kind], kind, kind == T_QUESTION};
}

bool xta_is_open_operation(const term *checked)
{
    return !checked->is_bracketed && (checked->kind == TERM_BINARY ||
                                      checked->kind == TERM_CHOICE || checked->kind == TERM_ASSIGN);
}

static bool ends_in_not(const term *checked)
{
    while (xta_is_open_operation(checked))
        checked = checked->right;
    return checked->kind == TERM_UNARY && checked->is_word && !checked->is_bracketed;
}

static int tight_level(const term *operation)
{
    return operation->kind == TERM_ASSIGN ? LEVEL_ASSIGN : LEVELS[operation->op];
}

/* Whether `inner`, an operand of `outer`, would be none under the other rule. */
static bool regroups(const term *outer, const term *inner, bool is_left)
{
    if (!outer->is_word && is_left && ends_in_not(inner))
        return true;
    if (!xta_is_open_operation(inner) || inner->is_word == outer->is_word || inner->op == outer->op)
        return false;
    return inner->is_word || tight_level(inner) < tight_level(outer) + !is_left;
}

void xta_warn_of_binding(xta_parser *parser, const term *operation)
{
    if (parser->words != WORDS_BY_VERSION)
        return;
    diagnostics *messages = parser->cursor.messages;
    diagnose(messages, SEVERITY_WARNING, operation->place,
             "UPPAAL's versions read this differently: here `not`, `and`, `or` and `imply` bind %s",
             parser->has_loose_words ? "more loosely than every symbol, as in UPPAAL 4.0"
                                     : "like `!`, `&&` and `||`, as in current UPPAAL");
    diagnose_hint(messages, "add brackets to say what you mean");
}

void xta_check_grouping(xta_parser *parser, const term *operation, const term *left)
{
    if (regroups(operation, left, true) || regroups(operation, operation->right, false))
        xta_warn_of_binding(parser, operation);
}
