/* UPPAAL's tokens. A word that only some versions reserve, or that means something in one place
 * only, is scanned as a name. */
#pragma once

#include "lang/lexicon.h"

enum {
    T_AND_WORD = TOKEN_FIRST_SPELLED,
    T_BOOL,
    T_BROADCAST,
    T_CHAN,
    T_CLOCK,
    T_CONST,
    T_DEADLOCK,
    T_DO,
    T_ELSE,
    T_EXISTS,
    T_FALSE,
    T_FOR,
    T_FORALL,
    T_IF,
    T_IMPLY,
    T_INT,
    T_META,
    T_NOT_WORD,
    T_OR_WORD,
    T_RETURN,
    T_STRUCT,
    T_TRUE,
    T_TYPEDEF,
    T_URGENT,
    T_VOID,
    T_WHILE,

    T_OPEN,
    T_CLOSE,
    T_OPEN_BRACKET,
    T_CLOSE_BRACKET,
    T_OPEN_BRACE,
    T_CLOSE_BRACE,
    T_COMMA,
    T_SEMICOLON,
    T_COLON,
    T_DOT,
    T_QUESTION,
    T_PRIME,
    T_HASH,
    T_ARROW,
    T_NOT,
    T_AND,
    T_OR,
    T_INCREMENT,
    T_DECREMENT,
    T_POWER,
    T_MINIMUM,
    T_MAXIMUM,
    T_LESS,
    T_AT_MOST,
    T_EQUAL,
    T_UNEQUAL,
    T_AT_LEAST,
    T_GREATER,

    /* The compound assignments follow in the same order. */
    T_PLUS,
    T_MINUS,
    T_TIMES,
    T_DIVIDE,
    T_REMAINDER,
    T_BIT_AND,
    T_BIT_OR,
    T_BIT_XOR,
    T_SHIFT_LEFT,
    T_SHIFT_RIGHT,

    T_PLUS_ASSIGN,
    T_MINUS_ASSIGN,
    T_TIMES_ASSIGN,
    T_DIVIDE_ASSIGN,
    T_REMAINDER_ASSIGN,
    T_BIT_AND_ASSIGN,
    T_BIT_OR_ASSIGN,
    T_BIT_XOR_ASSIGN,
    T_SHIFT_LEFT_ASSIGN,
    T_SHIFT_RIGHT_ASSIGN,
    T_ASSIGN,

    /* Operators that are scanned as names. */
    T_XOR,
    T_SUM,
    T_KIND_COUNT,
};

static inline bool is_comparison(int kind)
{
    return kind >= T_LESS && kind <= T_GREATER;
}

extern const lexicon UPPAAL_LEXICON;
