/* An SMV text as a tree, before any name is looked up. */
#pragma once

#include "base/names.h"
#include "base/source.h"

enum {
    SMV_MAX_WORD_WIDTH = 1 << 16
};

/* The comments list the operands. One in square brackets may be NULL. */
typedef enum {
    NODE_BOOLEAN, /* `number` */
    NODE_INTEGER, /* `number` */
    NODE_WORD,    /* `word` */

    NODE_NAME,
    NODE_SELF,
    NODE_MEMBER, /* owner; `text` is the member's name */
    NODE_INDEX,  /* array, index */

    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_XOR,
    NODE_IFF,
    NODE_IMPLIES,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_LESS,
    NODE_GREATER,
    NODE_AT_MOST,
    NODE_AT_LEAST,
    NODE_IN,
    NODE_NEGATE,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_REMAINDER,
    NODE_ABS,
    NODE_MIN,
    NODE_MAX,

    NODE_BOOL,
    NODE_TOINT,

    NODE_SHIFT_LEFT,
    NODE_SHIFT_RIGHT,
    NODE_CONCATENATE,
    NODE_BITS, /* word, highest, lowest */
    NODE_WORD1,
    NODE_SIGNED,
    NODE_UNSIGNED,
    NODE_SIZEOF,
    NODE_EXTEND,
    NODE_RESIZE,
    NODE_UWCONST,
    NODE_SWCONST,
    NODE_TO_UNSIGNED, /* value, width */
    NODE_TO_SIGNED,   /* value, width */

    NODE_READ,
    NODE_WRITE,
    NODE_CONSTARRAY, /* an array or an array type, the value of each element */
    NODE_ARRAY,      /* the elements */

    NODE_NEXT,
    NODE_COUNT, /* the conditions */
    NODE_SET,   /* values or sets */
    NODE_RANGE, /* low, high; also a type */
    NODE_CASE,  /* condition, value, condition, value, ... */
    NODE_IF,    /* condition, then, [else] */

    /* Temporal operators: left, [right], [low, high]. */
    NODE_EXISTS,
    NODE_FORALL, /* in CTL, of a future operator */
    NODE_X,
    NODE_F,
    NODE_G,
    NODE_U,
    NODE_V,
    NODE_W,
    NODE_Y,
    NODE_Z,
    NODE_O,
    NODE_H,
    NODE_S,
    NODE_T,

    NODE_PSL_NEVER,
    NODE_PSL_UNTIL,     /* left, right */
    NODE_PSL_BEFORE,    /* left, right */
    NODE_PSL_EVENT_ALL, /* property, [event], [low], [high]; without an event, steps count */
    NODE_PSL_EVENT_SOME,
    NODE_PSL_FORALL, /* values, property; `text` is the name that is bound */
    NODE_PSL_FORANY,
    NODE_PSL_SUFFIX,   /* sequence, what holds where each match ends or, unless inclusive, next */
    NODE_PSL_SEQUENCE, /* the regular expression between the braces */
    NODE_PSL_UNSUPPORTED, /* `text` is the operator */

    /* In sequences, where NODE_AND and NODE_OR also join sequences. */
    NODE_PSL_THEN,
    NODE_PSL_FUSE,
    NODE_PSL_REPEAT, /* [what], low, [high]; without a high there is no limit */
    NODE_PSL_GOTO,   /* condition, low, [high] */
    NODE_PSL_OCCURS, /* condition, low, [high] */

    NODE_TYPE_BOOLEAN,
    NODE_TYPE_ENUMERATION, /* the values */
    NODE_TYPE_UNSIGNED,    /* width */
    NODE_TYPE_SIGNED,      /* width */
    NODE_TYPE_ARRAY,       /* a range or an unsigned word type, the type of the elements */
    NODE_TYPE_INSTANCE,    /* the arguments; `text` is the module's name */
    NODE_TYPE_PROCESS,
} smv_op;

typedef struct {
    uint32_t width;
    bool is_signed;
    uint64_t slots[];
} smv_word;

typedef struct smv_node {
    smv_op op;
    bool has_ctl, has_ltl;        /* quantifiers, and what CTL lacks, here or below */
    bool is_strong, is_inclusive; /* PSL's suffixes `!` and `_` */
    span place;
    const name *text; /* the name, or the operator as written */
    union {
        int64_t number;
        const smv_word *word;
    };
    size_t count;
    const struct smv_node *operands[];
} smv_node;

/* NULL where the node has no such operand. */
static inline const smv_node *smv_operand(const smv_node *node, size_t index)
{
    return index < node->count ? node->operands[index] : NULL;
}

static inline bool smv_is_future(const smv_node *node)
{
    return node->op >= NODE_X && node->op <= NODE_W;
}

/* The comments say what an item's `subject`, `body` and `second` are. */
typedef enum {
    ITEM_VAR, /* name, type */
    ITEM_IVAR,
    ITEM_FROZENVAR,
    ITEM_DEFINE,   /* name, value */
    ITEM_CONSTANT, /* name */
    ITEM_ISA,      /* the module's name */

    ITEM_ASSIGN_INITIAL, /* variable, value */
    ITEM_ASSIGN_INVARIANT,
    ITEM_ASSIGN_NEXT,

    ITEM_INIT, /* none, condition */
    ITEM_INVAR,
    ITEM_TRANS,
    ITEM_FAIRNESS, /* none, response, [premise] */

    ITEM_CTL, /* [name], formula */
    ITEM_CTL_STAR,
    ITEM_LTL,
    ITEM_PSL,
    ITEM_INVARIANT,
    ITEM_MINIMUM, /* [name], start, goal */
    ITEM_MAXIMUM,
} smv_item_kind;

typedef struct {
    smv_item_kind kind;
    span place;
    const smv_node *subject, *body, *second;
    const smv_node *instance; /* of a property that ends in `IN instance` */
    const char *name, *text;  /* of a property */
} smv_item;

typedef VEC(smv_item) smv_item_list;
typedef VEC(const smv_node *) smv_node_list;

typedef struct {
    const smv_node *name;
    smv_node_list parameters;
    smv_item_list items;
} smv_module;

typedef VEC(smv_module) smv_module_list;
