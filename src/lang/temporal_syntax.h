/* The structure of a formula, before the model's language has seen any of it. */
#pragma once

#include "lang/temporal_tokens.h"

typedef enum {
    PHRASE_TEXT,     /* only the host can read it */
    PHRASE_KNOWN,    /* `condition` */
    PHRASE_GROUP,    /* `left` in brackets */
    PHRASE_PREFIX,   /* the operators in `letters`, of which `!` is one, before `left` */
    PHRASE_INFIX,    /* `op` */
    PHRASE_SWAPPED,  /* W or M, by way of `op` */
    PHRASE_LEADS_TO, /* `op` is FORMULA_FORALL for `-->` */
    PHRASE_MODAL,    /* `op` is the quantifier, and `condition` says which steps count */
} phrase_kind;

typedef struct phrase {
    phrase_kind kind;
    formula_op op;
    const char *letters;
    const expr *condition;
    const struct phrase *left, *right;
    span place;
    bool may_be_hosts; /* all of it could be an expression of the model's language */
} phrase;

const phrase *temporal_parse(arena *arena, const temporal_host *host, span text);
