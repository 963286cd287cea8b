/* The syntax tree of a .ks file. */
#pragma once

#include "lang/ks/tokens.h"
#include "lang/scanner.h"

typedef struct ks_term ks_term;
typedef VEC(const ks_term *) ks_terms;

typedef enum {
    KS_NUMBER,
    KS_BOOLEAN,
    KS_NAME,
    KS_INDEX,  /* left[right] */
    KS_CALL,   /* name(list) */
    KS_MEMBER, /* left.right */
    KS_UNARY,
    KS_BINARY,
    KS_CHOICE, /* left ? right : third */
    KS_FORALL, /* these three: name in left: right */
    KS_EXISTS,
    KS_COUNT,
    KS_LIST,        /* [list] */
    KS_RANGE,       /* left..right */
    KS_ENUMERATION, /* {list} */
} ks_term_kind;

/* An expression or a type. A state, a label or an action is a name with any number of indices. */
struct ks_term {
    ks_term_kind kind;
    int value;      /* of a number or a boolean; for an operator, its kind of token */
    uint32_t depth; /* of the tree, down its left side */
    span place;
    const name *name;
    const ks_term *left, *right, *third;
    ks_terms list;
};

/* Text for the reader of formulas: the tokens [first, end). */
typedef struct {
    token *first, *end;
} ks_formula;

typedef enum {
    KS_AS_STATE,
    KS_AS_LABEL, /* of the state before it */
    KS_AS_ARROW,
} ks_role;

/* A file may have millions, so a plain word gets no term of its own. */
typedef struct {
    ks_role role;
    const token *word;        /* NULL for a silent arrow */
    const ks_term *reference; /* NULL if the word is all of it */
} ks_mention;

typedef VEC(ks_mention) ks_mentions;

static inline ks_term ks_mentioned(const ks_mention *of)
{
    return of->reference
               ? *of->reference
               : (ks_term){.kind = KS_NAME, .place = of->word->place, .name = of->word->text};
}

/* The states and labels [first, end), and the arrow that leads to them from those before. */
typedef struct {
    const ks_mention *action; /* NULL for a silent arrow, and before the first states */
    const ks_mention *first, *end;
} ks_hop;

/* Moves on to the next hop, or from a zeroed one to the first. False after the last. */
static inline bool ks_next_hop(const ks_mentions *all, ks_hop *hop)
{
    const ks_mention *arrow = hop->end, *end = all->items + all->count;
    if (!all->items || arrow == end)
        return false;
    hop->action = arrow && arrow->word ? arrow : NULL;
    hop->first = hop->end = arrow ? arrow + 1 : all->items;
    while (hop->end < end && hop->end->role != KS_AS_ARROW)
        hop->end++;
    return true;
}

typedef struct {
    const ks_term *target, *value;
} ks_assignment;

typedef enum {
    KS_CONSTANT, /* subject = value */
    KS_TYPE,     /* subject = type */
    KS_VARIABLE, /* list : type = value; the indices in the list are dimensions */
    KS_ACTIONS,  /* subject = {list} */

    KS_ARROWS, /* mentions when value do effect; in an automaton, the condition is `formula` */
    KS_INIT,   /* mentions, with no arrow */
    KS_ACCEPT, /* likewise */

    KS_FOR, /* subject in type: body */
    KS_IF,  /* value, body, otherwise */

    KS_INITIALLY, /* value */
    KS_LABEL,     /* subject = value */
    KS_MERGE,     /* these two likewise */
    KS_PREDICATE,
    KS_HIDE,  /* list */
    KS_CHECK, /* subject: formula, where the subject is optional */
    KS_FAIR_FORMULA,
    KS_FAIR_UNCONDITIONAL, /* these three: list */
    KS_FAIR_STRONG,
    KS_FAIR_WEAK,
    KS_NEVER_FINITE, /* these two: subject, body */
    KS_NEVER_BUCHI,
} ks_statement_kind;

typedef struct ks_statement ks_statement;
typedef VEC(const ks_statement *) ks_block;

struct ks_statement {
    ks_statement_kind kind;
    span place;
    const ks_term *subject, *type, *value;
    ks_formula formula;
    union {
        ks_terms list;
        struct {
            ks_mentions mentions;
            VEC(ks_assignment) effect;
        };
        struct {
            ks_block body, otherwise;
        };
    };
};

typedef enum {
    KS_INSTANCE, /* subject, which is a name or a call */
    KS_FAMILY,   /* for subject in type: the one operand; it stands among the operands of another */
    KS_INTERLEAVING,
    KS_HANDSHAKE,    /* on the actions in common */
    KS_HANDSHAKE_ON, /* on `actions` */
    KS_PAIRWISE,
    KS_PRODUCT,
    KS_HIDING,   /* of `actions` */
    KS_RENAMING, /* of `actions`, to `new_names` */
} ks_composition_kind;

typedef struct ks_composition {
    ks_composition_kind kind;
    span place;
    const ks_term *subject, *type;
    ks_terms actions, new_names;
    VEC(const struct ks_composition *) operands;
} ks_composition;

typedef struct {
    const ks_term *subject;
    const ks_term *type; /* or NULL */
} ks_parameter;

typedef struct {
    const name *name;
    span place;
    VEC(ks_parameter) parameters;
    const ks_composition *composition; /* NULL for a system with states of its own */
    ks_block body;                     /* with the properties and labels that follow it */
    bool is_whole_file;                /* which has no `system` */
} ks_system;

typedef struct {
    ks_block declarations;
    VEC(ks_system *) systems; /* at least one */
    ks_block common;          /* the properties and labels before the first system */
} ks_file;
