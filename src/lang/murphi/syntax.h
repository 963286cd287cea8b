/* A Murphi model as typed trees, with every name resolved and every conversion explicit. */
#pragma once

#include "base/names.h"
#include "lang/murphi/types.h"

typedef struct mu_node mu_node;
typedef struct mu_function mu_function;
typedef struct mu_binder mu_binder;

typedef VEC(const mu_node *) mu_nodes;

typedef enum {
    MU_NAMES_CONSTANT,
    MU_NAMES_TYPE,
    MU_NAMES_FUNCTION,
    MU_NAMES_STATE,
    MU_NAMES_LOCAL,
    MU_NAMES_PARAMETER,
    MU_NAMES_BOUND, /* by a quantifier or an alias */
} mu_symbol_kind;

typedef struct mu_symbol {
    mu_symbol_kind kind;
    uint32_t id; /* counted from 0 in its model */
    const name *name;
    span place;
    const mu_type *type;
    cell value; /* of a constant; of a state variable, its address */
    bool is_writable;
    mu_function *function;
    const mu_binder *binder;

    uint32_t scope;
    struct mu_symbol *hidden;
} mu_symbol;

typedef VEC(const mu_symbol *) mu_symbols;

typedef enum {
    MU_OVER_TYPE,
    MU_OVER_STEPS, /* `from` `to` `by` */
    MU_OVER_SLOTS, /* the occupied ones of the multiset `from` */
    MU_ALIAS,      /* of `from`; it has one round */
} mu_binder_kind;

struct mu_binder {
    mu_binder_kind kind;
    const mu_symbol *symbol;
    const mu_node *from, *to, *by;
};

typedef VEC(const mu_binder *) mu_binders;

/* The comments list the operands. */
typedef enum {
    MU_CONSTANT, /* `value`, which may be the type's undefined */
    MU_VARIABLE, /* `symbol` */
    MU_FIELD,    /* record; the field's offset is `value` */
    MU_ELEMENT,  /* array or multiset, index */
    MU_CONVERT,  /* operand; `text` says what is out of range if the node's type lacks the value */
    MU_BINARY,   /* left, right; `op` */
    MU_SAME,     /* two records or arrays */
    MU_NOT,
    MU_AND,
    MU_OR,
    MU_CONDITIONAL, /* condition, then, else */
    MU_FORALL,      /* body; `binder` */
    MU_EXISTS,      /* likewise */
    MU_COUNT,       /* likewise */
    MU_IS_UNDEFINED,
    MU_IS_MEMBER, /* operand; `symbol` names the type */
    MU_CALL,      /* `symbol`, `items`; also a statement */

    MU_BLOCK,  /* `items` */
    MU_ASSIGN, /* target, value */
    MU_IF,     /* condition, then, else */
    MU_FOR,    /* body; `binder` */
    MU_WHILE,  /* condition, body */
    MU_CLEAR,
    MU_UNDEFINE,
    MU_ASSERT, /* condition; `text` is the whole message */
    MU_ASSUME,
    MU_COVER,     /* condition; `value` counts the model's cover statements */
    MU_PUT,       /* an expression, or else `text` */
    MU_RETURN,    /* a value, or none */
    MU_ADD,       /* multiset, element */
    MU_REMOVE,    /* the element */
    MU_REMOVE_IF, /* condition; `binder` */
} mu_node_kind;

struct mu_node {
    mu_node_kind kind;
    code_op op;
    cell value;
    uint32_t id;      /* counted from 0 in its model */
    uint32_t depth;   /* of the tree below, calls included */
    uint32_t weight;  /* roughly its nodes, with calls written out */
    bool has_effects; /* it may write something other than the locals of functions that it calls */
    const mu_type *type; /* NULL for a statement */
    span place;
    const mu_node *operands[3];
    mu_nodes items;
    const mu_symbol *symbol;
    const mu_binder *binder;
    const char *text;
};

/* Local variables, and the statements that see them. */
typedef struct {
    mu_symbols locals;
    const mu_node *statements;
} mu_body;

struct mu_function {
    mu_symbols parameters;
    const mu_type *result; /* NULL for a procedure */
    mu_body body;
    bool is_recursive;
    bool has_set_loop; /* or anything else that may break a symmetry, calls included */
    bool has_effects;  /* it may write the state or a `var` parameter */
};

typedef enum {
    MU_RULE,
    MU_STARTSTATE,
    MU_INVARIANT,
    MU_ASSUMPTION,
    MU_COVERAGE,
    MU_COVER_STATEMENT, /* these have no binders, and `condition` is the statement */
    MU_LIVENESS,
} mu_rule_kind;

typedef struct {
    mu_rule_kind kind;
    const char *name; /* or NULL */
    const char *text; /* of a property's condition */
    span place;
    mu_binders binders;       /* of the rulesets, aliases and choices around it, outermost first */
    const mu_node *condition; /* NULL for a rule with no guard */
    mu_body body;
} mu_rule;

typedef struct {
    mu_symbols variables;
    uint32_t state_size;
    VEC(mu_rule) rules;
    VEC(const mu_type *) sets; /* by their bit */
    uint32_t symbol_count, node_count, cover_count;

    /* It has something, such as a union, that only CMurphi reads. There, unlike in Rumur, a
     * parameter that is not `var` still follows the variable that was passed, and an undefined
     * scalarset may be compared. */
    bool is_for_cmurphi;
} mu_model;

static inline bool mu_is_designator(const mu_node *node)
{
    return node->kind == MU_VARIABLE || node->kind == MU_FIELD || node->kind == MU_ELEMENT;
}

static inline bool mu_is_alias(const mu_node *node)
{
    return node->kind == MU_VARIABLE && node->symbol->binder &&
           node->symbol->binder->kind == MU_ALIAS;
}

/* Whether two expressions without calls are written alike. */
bool mu_reads_alike(const mu_node *first, const mu_node *second);

/* Why some scalar sets have no symmetry: the first reason found for each. */
typedef struct {
    set_mask sets;
    struct {
        span place;
        const char *reason;
    } of[MU_MOST_SETS];
} mu_asymmetry;

static inline void mu_break_symmetry(mu_asymmetry *known, set_mask sets, span place,
                                     const char *reason)
{
    for (uint32_t set = 0; set < MU_MOST_SETS; set++) {
        if ((sets & ~known->sets) >> set & 1) {
            known->of[set].place = place;
            known->of[set].reason = reason;
        }
    }
    known->sets |= sets;
}
