/* How tightly operators bind. For `not`, `and`, `or` and `imply` that depends on the version. */
#pragma once

#include "lang/uppaal/parser.h"

enum {
    LEVEL_LOOSE_OR = 1,
    LEVEL_LOOSE_AND,
    LEVEL_LOOSE_NOT,
    LEVEL_ASSIGN,
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_EXTREME,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PREFIX,
};

/* For an `infix_grammar`. */
infix_rule xta_infix_rule(token_cursor *cursor);

/* Whether it has an infix operator, and no brackets around it. */
bool xta_is_open_operation(const term *checked);

/* Warns that the versions of UPPAAL group this differently, unless the user has chosen one. */
void xta_warn_of_binding(xta_parser *parser, const term *operation);

/* Does so if they do, for an infix operation that began with `left`. */
void xta_check_grouping(xta_parser *parser, const term *operation, const term *left);
