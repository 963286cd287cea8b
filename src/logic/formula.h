/* One tree for the properties of every language: CTL* with past and bounded operators. */
#pragma once

#include "expr/expr.h"

typedef enum {
    FORMULA_ATOM,
    FORMULA_NOT,
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_IMPLIES,
    FORMULA_IFF,
    FORMULA_XOR,

    FORMULA_EXISTS,
    FORMULA_FORALL,

    FORMULA_NEXT,
    FORMULA_FINALLY,
    FORMULA_GLOBALLY,
    FORMULA_UNTIL,
    FORMULA_RELEASE,

    FORMULA_YESTERDAY,      /* false at the start */
    FORMULA_WEAK_YESTERDAY, /* true at the start */
    FORMULA_ONCE,
    FORMULA_HISTORICALLY,
    FORMULA_SINCE,
    FORMULA_TRIGGERED,
} formula_op;

/* FINALLY, GLOBALLY, ONCE and HISTORICALLY within bounds look only at the positions from `low` to
 * `high` steps away that exist. A bounded `p UNTIL q` (in CTL only) wants q at such a position, and
 * p at every position from the present up to the one before it. */
typedef struct {
    bool present;
    uint32_t low, high;
} formula_bounds;

/* Subformulas may be shared. */
typedef struct formula {
    formula_op op;
    const struct formula *left, *right; /* an operator with one operand has `left` */
    formula_bounds bounds;
    const expr *condition; /* its meaning if it has no temporal operator or quantifier, or NULL */
    span place;
    const char *text; /* as the user wrote it, on one line; NULL if `place` says it all */
} formula;

const formula *formula_atom(expr_pool *pool, const expr *condition, span place);

/* `right` is NULL for an operator with one operand. */
const formula *formula_new(expr_pool *pool, formula_op op, const formula *left,
                           const formula *right, span place);
const formula *formula_bounded(expr_pool *pool, formula_op op, formula_bounds bounds,
                               const formula *left, const formula *right, span place);

/* The same, but shown as `text`. */
const formula *formula_named(expr_pool *pool, const formula *unnamed, const char *text);

/* Its text for use in that of a larger formula: in brackets if need be, and "…" if it is long. */
const char *formula_quoted(arena *arena, const formula *of);

/* `left W right` for FORMULA_RELEASE, which is `right R (left | right)`; and its dual, the strong
 * release, for FORMULA_UNTIL. */
const formula *formula_swapped(expr_pool *pool, formula_op op, const formula *left,
                               const formula *right, span place);

static inline bool formula_is_quantifier(const formula *checked)
{
    return checked->op == FORMULA_EXISTS || checked->op == FORMULA_FORALL;
}

static inline bool formula_is_connective(const formula *checked)
{
    return checked->op >= FORMULA_NOT && checked->op <= FORMULA_XOR;
}

static inline bool formula_is_future(const formula *checked)
{
    return checked->op >= FORMULA_NEXT && checked->op <= FORMULA_RELEASE;
}

static inline bool formula_is_past(const formula *checked)
{
    return checked->op >= FORMULA_YESTERDAY;
}

typedef struct {
    bool has_quantifier;
    bool has_past;
    bool counts_steps; /* it has a next, a yesterday or a bound */
    bool is_state;     /* each temporal operator is somewhere under a quantifier */
    bool is_ctl;       /* each is a future one right under a quantifier, and the reverse */
} formula_traits;

formula_traits formula_traits_of(budget *budget, const formula *of);

/* A fair path has infinitely many steps that satisfy `response`, unless `premise` is present and
 * only finitely many satisfy that. Both read a step and the state it leaves. */
typedef struct {
    const expr *premise; /* NULL for justice */
    const expr *response;
    span place;
} fairness;

typedef enum {
    LOGIC_CTL,       /* each temporal operator is a future one, right under a quantifier */
    LOGIC_LTL,       /* no quantifiers; atoms may read inputs and the next state */
    LOGIC_INVARIANT, /* a condition on each reachable state or, if it reads inputs or the next
                        state, on each step from one; fairness plays no part */
    LOGIC_MINIMUM,   /* the fewest steps from `formula` to `goal`, both in CTL */
    LOGIC_MAXIMUM,   /* the most steps that can pass before `goal` */
    LOGIC_CTL_STAR,  /* any state formula; atoms under quantifiers may be as in LTL */
    LOGIC_NEVER,     /* `automaton` accepts no fair path; `formula` only gathers its atoms */
} logic;

typedef struct {
    logic logic;
    const formula *formula;
    const formula *goal;
    const char *kind;     /* as reports name it: "ctl", "ltl", "psl", "invariant" or "compute" */
    const char *name;     /* with the instance's path in front; NULL if it has none */
    const char *text;     /* as written, on one line and without comments */
    const char *instance; /* the path of the instance that states it; NULL at the top */
    span place;
    const char *unsupported; /* why it cannot be checked, in which case it has no formula */
    const struct automaton *automaton;
} property;
