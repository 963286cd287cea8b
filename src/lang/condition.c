#include "lang/condition.h"

#include <stdlib.h>

#include "lang/cursor.h"

enum {
    C_OPEN = TOKEN_FIRST_SPELLED,
    C_CLOSE,
    C_COLON,
    C_NOT,
    C_COMPLEMENT,
    C_QUESTION,
    C_OR,
    C_AND,
    C_BIT_OR,
    C_BIT_XOR,
    C_BIT_AND,
    C_EQUAL,
    C_UNEQUAL,
    C_LESS,
    C_GREATER,
    C_AT_MOST,
    C_AT_LEAST,
    C_SHIFT_LEFT,
    C_SHIFT_RIGHT,
    C_PLUS,
    C_MINUS,
    C_TIMES,
    C_DIVIDE,
    C_REMAINDER,
    C_KIND_COUNT,
};

static const spelling SPELLINGS[] = {
    {"(", C_OPEN},       {")", C_CLOSE},       {":", C_COLON},        {"!", C_NOT},
    {"~", C_COMPLEMENT}, {"?", C_QUESTION},    {"||", C_OR},          {"&&", C_AND},
    {"|", C_BIT_OR},     {"^", C_BIT_XOR},     {"&", C_BIT_AND},      {"==", C_EQUAL},
    {"!=", C_UNEQUAL},   {"<", C_LESS},        {">", C_GREATER},      {"<=", C_AT_MOST},
    {">=", C_AT_LEAST},  {"<<", C_SHIFT_LEFT}, {">>", C_SHIFT_RIGHT}, {"+", C_PLUS},
    {"-", C_MINUS},      {"*", C_TIMES},       {"/", C_DIVIDE},       {"%", C_REMAINDER},
};

static const int LEVELS[C_KIND_COUNT] = {
    [C_QUESTION] = 1, [C_OR] = 2,       [C_AND] = 3,        [C_BIT_OR] = 4,      [C_BIT_XOR] = 5,
    [C_BIT_AND] = 6,  [C_EQUAL] = 7,    [C_UNEQUAL] = 7,    [C_LESS] = 8,        [C_GREATER] = 8,
    [C_AT_MOST] = 8,  [C_AT_LEAST] = 8, [C_SHIFT_LEFT] = 9, [C_SHIFT_RIGHT] = 9, [C_PLUS] = 10,
    [C_MINUS] = 10,   [C_TIMES] = 11,   [C_DIVIDE] = 11,    [C_REMAINDER] = 11,
};

enum {
    PREFIX_LEVEL = 12
};

static size_t number_length(const char *text)
{
    return (size_t)(skip_word(text) - text);
}

static const lexicon C_LEXICON = {.spellings = SPELLINGS,
                                  .spelling_count = sizeof SPELLINGS / sizeof *SPELLINGS,
                                  .name_extras = "",
                                  .number_length = number_length};

typedef struct {
    token_cursor cursor;
    arena *arena;
} condition_parser;

/* A division by zero is a mistake only where its result is used. */
typedef struct {
    int64_t value;
    bool divides_by_zero;
} outcome;

static const infix_grammar GRAMMAR;

static outcome *outcome_new(token_cursor *cursor, int64_t value)
{
    outcome *made = arena_new(((condition_parser *)cursor)->arena, outcome);
    made->value = value;
    return made;
}

static infix_rule rule(token_cursor *cursor)
{
    int kind = cursor->next->kind;
    return (infix_rule){LEVELS[kind], kind, kind == C_QUESTION};
}

/* operand := NUMBER | NAME | '(' condition ')' | ( '!' | '~' | '+' | '-' ) operand */
static void *operand(token_cursor *cursor)
{
    const token *first = cursor->next;
    if (cursor_accept(cursor, TOKEN_NAME))
        return outcome_new(cursor, 0);
    if (cursor_accept(cursor, TOKEN_NUMBER)) {
        char *suffix = NULL;
        int64_t value = strtoll(first->text->text, &suffix, 0);
        if (suffix[strspn(suffix, "uUlL")])
            refuse(cursor->messages, first->place, "`%s` is not an integer", first->text->text);
        return outcome_new(cursor, value);
    }
    if (cursor_accept(cursor, C_OPEN)) {
        outcome *inner = parse_infix(cursor, &GRAMMAR, 1);
        cursor_close(cursor, C_CLOSE, first);
        return inner;
    }
    int kind = first->kind;
    if (kind != C_NOT && kind != C_COMPLEMENT && kind != C_PLUS && kind != C_MINUS)
        cursor_refuse(cursor, "a number or a macro");
    cursor_take(cursor);
    outcome *result = parse_infix(cursor, &GRAMMAR, PREFIX_LEVEL);
    if (kind == C_MINUS)
        result->value = (int64_t)(0 - (uint64_t)result->value);
    else if (kind != C_PLUS)
        result->value = kind == C_NOT ? !result->value : ~result->value;
    return result;
}

/* Wide enough that nothing overflows before the result wraps to 64 bits. */
static __int128_t apply(int kind, __int128_t left, __int128_t right)
{
    switch (kind) {
    case C_OR:
    case C_AND:
        return right != 0;
    case C_BIT_OR:
        return left | right;
    case C_BIT_XOR:
        return left ^ right;
    case C_BIT_AND:
        return left & right;
    case C_EQUAL:
    case C_UNEQUAL:
        return (left == right) == (kind == C_EQUAL);
    case C_LESS:
    case C_AT_LEAST:
        return (left < right) == (kind == C_LESS);
    case C_GREATER:
    case C_AT_MOST:
        return (left > right) == (kind == C_GREATER);
    case C_SHIFT_LEFT:
        return left * ((__int128_t)1 << (right & 63));
    case C_SHIFT_RIGHT:
        return left >> (right & 63);
    case C_PLUS:
        return left + right;
    case C_MINUS:
        return left - right;
    case C_TIMES:
        return left * right;
    case C_DIVIDE:
        return right ? left / right : 0;
    default:
        return right ? left % right : 0;
    }
}

static void *combine(token_cursor *cursor, infix_rule taken, const token *first, void *operand)
{
    (void)first;
    outcome *left = operand, *middle = NULL;
    int kind = taken.meaning;
    if (kind == C_QUESTION) {
        middle = parse_infix(cursor, &GRAMMAR, 1);
        cursor_expect(cursor, C_COLON);
    }
    outcome *right = parse_right_operand(cursor, &GRAMMAR, taken);
    if (left->divides_by_zero)
        return left;
    if (middle)
        return left->value ? middle : right;
    if ((kind == C_OR && left->value) || (kind == C_AND && !left->value))
        return outcome_new(cursor, kind == C_OR);
    right->divides_by_zero |= (kind == C_DIVIDE || kind == C_REMAINDER) && !right->value;
    right->value = (int64_t)apply(kind, left->value, right->value);
    return right;
}

static const infix_grammar GRAMMAR = {rule, operand, combine};

/* Writes 0 or 1 over each `defined NAME` and `defined(NAME)`. */
static void settle_defined(macro_table *macros, char *text, span place)
{
    static const char KEYWORD[] = "defined";
    for (char *at = text; *at;) {
        const char *end = is_in_word(*at) ? skip_word(at) : at + 1;
        if (end - at == sizeof KEYWORD - 1 && strncmp(at, KEYWORD, sizeof KEYWORD - 1) == 0) {
            bool bracketed = *skip_spaces(end) == '(';
            const char *word = skip_spaces(skip_spaces(end) + bracketed);
            end = skip_spaces(skip_word(word));
            if (!is_letter(*word) || (bracketed && *end != ')'))
                refuse(macros->messages, place, "expected `defined NAME` or `defined(NAME)`");
            end += bracketed;
            bool is_defined = macro_find(macros, word) != NULL;
            memset(at, ' ', (size_t)(end - at));
            *at = is_defined ? '1' : '0';
        }
        at += end - at;
    }
}

bool condition_holds(macro_table *macros, char *text, span place)
{
    settle_defined(macros, text, place);
    mapped_text expanded = {0};
    macro_expand(macros, text, place, &expanded);

    arena *scratch = arena_open_scratch(arena_budget(macros->arena));
    token *tokens = scan(scanner_new(scratch, &C_LEXICON, macros->messages), scratch, &expanded);
    condition_parser parser = {
        {.language = &C_LEXICON, .messages = macros->messages, .first = tokens, .next = tokens},
        scratch};
    outcome result = *(outcome *)parse_infix(&parser.cursor, &GRAMMAR, 1);
    cursor_expect(&parser.cursor, TOKEN_END);
    arena_close(scratch);
    if (result.divides_by_zero)
        refuse(macros->messages, place, "this condition divides by zero");
    return result.value != 0;
}
