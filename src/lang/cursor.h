/* What recursive-descent parsers share: stepping through tokens, and operator precedence. */
#pragma once

#include "lang/scanner.h"

enum {
    PARSE_MAX_NESTING = 200000
};

typedef struct token_cursor {
    const lexicon *language;
    diagnostics *messages;
    token *first, *next;
    uint32_t nesting;

    /* Optional: gives the latest diagnostic, which is about the next token, a hint. `wanted` is
     * the kind of token that is missing, or TOKEN_END if several would do. */
    void (*add_hint)(struct token_cursor *cursor, int wanted);
} token_cursor;

static inline bool cursor_at(const token_cursor *cursor, int kind)
{
    return cursor->next->kind == kind;
}

/* The kind of the token after the next. */
static inline int cursor_second(const token_cursor *cursor)
{
    return cursor_at(cursor, TOKEN_END) ? TOKEN_END : cursor->next[1].kind;
}

static inline const token *cursor_take(token_cursor *cursor)
{
    return cursor_at(cursor, TOKEN_END) ? cursor->next : cursor->next++;
}

static inline bool cursor_accept(token_cursor *cursor, int kind)
{
    return cursor_at(cursor, kind) && cursor_take(cursor);
}

/* From `first` to the latest token taken. */
static inline span cursor_since(const token_cursor *cursor, const token *first)
{
    return span_join(first->place, cursor->next[-1].place);
}

/* For words that mean something in one place, and are names elsewhere. */
static inline bool token_is_word(const token *checked, const char *word)
{
    return checked->kind == TOKEN_NAME && strcmp(checked->text->text, word) == 0;
}

static inline bool cursor_at_word(const token_cursor *cursor, const char *word)
{
    return token_is_word(cursor->next, word);
}

static inline bool cursor_accept_word(token_cursor *cursor, const char *word)
{
    return cursor_at_word(cursor, word) && cursor_take(cursor);
}

void cursor_expect_word(token_cursor *cursor, const char *word);
const token *cursor_expect(token_cursor *cursor, int kind);

/* Expects the bracket or keyword that matches `opening`, and shows that too if it is missing. */
void cursor_close(token_cursor *cursor, int kind, const token *opening);

/* Steps over a pair of brackets and all between them. Returns the first token inside. */
const token *cursor_skip_brackets(token_cursor *cursor, int opening_kind, int closing_kind);

/* Refuses the next token. `wanted` is such as "an expression". */
_Noreturn void cursor_refuse(token_cursor *cursor, const char *wanted);

/* Around each rule that can contain itself, to keep to PARSE_MAX_NESTING. */
void cursor_descend(token_cursor *cursor);

/* The same, for a language with a lower limit. */
void cursor_descend_within(token_cursor *cursor, uint32_t most_levels);

static inline void cursor_ascend(token_cursor *cursor)
{
    cursor->nesting--;
}

typedef struct {
    int level; /* from 1; a higher one binds more tightly */
    int meaning;
    bool groups_right;
} infix_rule;

/* A parser embeds its cursor as its first member, so these can reach the rest of it. */
typedef struct {
    /* The rule for the next token; of level 0 if that is no infix operator. */
    infix_rule (*rule)(token_cursor *cursor);

    void *(*operand)(token_cursor *cursor);

    /* Reads what follows an operator that was just taken. `left` began at `first`. */
    void *(*combine)(token_cursor *cursor, infix_rule rule, const token *first, void *left);
} infix_grammar;

/* An expression whose operators, outside brackets, have at least this level. */
void *parse_infix(token_cursor *cursor, const infix_grammar *grammar, int lowest_level);

static inline void *parse_right_operand(token_cursor *cursor, const infix_grammar *grammar,
                                        infix_rule rule)
{
    return parse_infix(cursor, grammar, rule.level + !rule.groups_right);
}
