/* The tokens of .ks. Few words are reserved, so that a state can be called `init` or `check`. */
#pragma once

#include "lang/lexicon.h"

enum {
    K_DO = TOKEN_FIRST_SPELLED,
    K_WHEN,
    K_TRUE,
    K_FALSE,

    K_OPEN,
    K_CLOSE,
    K_OPEN_BRACKET,
    K_CLOSE_BRACKET,
    K_OPEN_BRACE,
    K_CLOSE_BRACE,
    K_COMMA,
    K_SEMICOLON,
    K_COLON,
    K_DOT,
    K_DOTS,
    K_QUESTION,
    K_AT,
    K_ASSIGN,
    K_NOT,
    K_TEMPORAL, /* a symbol that only formulas use */

    /* The infix operators. */
    K_INTERLEAVE,
    K_IFF,
    K_ARROW,
    K_OR,
    K_AND,
    K_EQUAL,
    K_UNEQUAL,
    K_LESS,
    K_AT_MOST,
    K_AT_LEAST,
    K_GREATER,
    K_PLUS,
    K_MINUS,
    K_TIMES,
    K_DIVIDE,
    K_MODULO,
    K_KIND_COUNT,
};

extern const lexicon KS_LEXICON;
