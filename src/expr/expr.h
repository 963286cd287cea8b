/* Typed expressions, shared as a graph: equal expressions of one pool are the same pointer.
 *
 * The constructors check nothing. A front end checks types first and converts explicitly. They fold
 * boolean and integer constants, and they bound every integer result.
 *
 * Every operator is total. A run-time error is an EXPR_FAULT that the front end puts where the
 * error happens, as in `b = 0 ? fault : a / b`. A fault spreads to whatever uses its value, except
 * through the branch of EXPR_IF that is not taken, and through a boolean EXPR_AND or EXPR_OR whose
 * other operand, on either side, settles the result without a fault. */
#pragma once

#include "base/source.h"
#include "expr/domain.h"

typedef enum {
    EXPR_CONSTANT, /* `number`; for a word, `slots` */
    EXPR_VARIABLE, /* the variable with index `number`, in the current state or step */
    EXPR_NEXT,     /* the variable with index `number`, in the next state */
    EXPR_FAULT,    /* the error `pool->faults.items[number]` */

    /* Booleans, or bitwise on words of one type. */
    EXPR_NOT,
    EXPR_AND,
    EXPR_OR,
    EXPR_XOR,

    /* Two operands of one kind; words have one type. The order is for integers and words. */
    EXPR_EQUAL,
    EXPR_LESS,

    /* Integers, or words of one type, which wrap. Division is C's. The result for a divisor of
     * zero is unspecified, so guard it with a fault. */
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_REMAINDER,

    /* A word, by an unsigned word of any width. Shifting a signed word right keeps its sign. */
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,

    EXPR_CONCATENATE, /* high word, low word; unsigned */
    EXPR_SLICE,       /* see `expr_slice` */
    EXPR_TO_INTEGER,  /* the value of a word */

    EXPR_IF, /* condition, then, else; a set if either branch is */

    /* Sets occur only as operands of these, as branches of EXPR_IF, and as assigned values. */
    EXPR_UNION, /* two values or sets of one kind */
    EXPR_RANGE, /* the integers from `type.low` to `type.high` */
    EXPR_IN,    /* whether every value of the first value or set is in the second */
} expr_op;

typedef struct expr {
    expr_op op;
    uint32_t id;    /* counted from 0; an operand's is lower than its user's */
    uint32_t depth; /* of the graph below, for front ends to limit by EXPR_MAX_DEPTH */
    bool may_fault; /* an EXPR_FAULT occurs in it */
    bool reads_next;
    bool reads_variables;
    type type;
    int64_t number;
    const uint64_t *slots;
    const struct expr *operands[3]; /* NULL where there are fewer */
    const struct expr *same_hash;
} expr;

/* Deeper expressions could overflow the stack of `budget_run_deep`. */
enum {
    EXPR_MAX_DEPTH = 1000000
};

typedef struct {
    span place;
    const char *message; /* such as "division by zero" */
    const char *hint;    /* or NULL */
} fault_site;

typedef struct {
    arena *arena;
    name_table symbols; /* of enumerations */
    VEC(fault_site) faults;
    VEC(const expr *) all; /* by id */
    map by_hash;
    name_table blobs, domain_keys;
    VEC(const domain *) domains;
} expr_pool;

expr_pool *expr_pool_new(arena *arena);

const domain *domain_boolean(expr_pool *pool);
const domain *domain_range(expr_pool *pool, int64_t low, int64_t high);
const domain *domain_word(expr_pool *pool, uint32_t width, bool is_signed);

/* Sorts `values`, of which there is at least one, and ignores repeats. */
const domain *domain_enumeration(expr_pool *pool, int64_t *values, size_t count);

const expr *expr_boolean(expr_pool *pool, bool value);

/* An integer, or FIRST_SYMBOL plus the number of a name in `pool->symbols`. */
const expr *expr_scalar(expr_pool *pool, int64_t value);

/* Copies `type_slots(of)` slots, and drops their bits beyond the width. */
const expr *expr_word(expr_pool *pool, type of, const uint64_t *slots);

/* `op` is EXPR_VARIABLE or EXPR_NEXT. */
const expr *expr_variable(expr_pool *pool, expr_op op, uint32_t index, const domain *of);

/* An error in the place of a value of type `of`. */
const expr *expr_fault(expr_pool *pool, type of, fault_site site);

const expr *expr_not(expr_pool *pool, const expr *operand);

/* Any operator with two operands. If an integer result might pass INTEGER_LIMIT, its bounds are
 * clamped just beyond the limit: see `expr_overflows`. */
const expr *expr_binary(expr_pool *pool, expr_op op, const expr *left, const expr *right);

const expr *expr_if(expr_pool *pool, const expr *condition, const expr *then,
                    const expr *otherwise);

/* The word of type `to` whose bits are those of `operand` from `lowest_bit` up. The operand is a
 * word, an integer or a boolean, read as a number in two's complement without end. So this also
 * extends, truncates, changes signedness and converts. */
const expr *expr_slice(expr_pool *pool, const expr *operand, uint32_t lowest_bit, type to);

const expr *expr_to_integer(expr_pool *pool, const expr *word);
const expr *expr_range(expr_pool *pool, int64_t low, int64_t high);

/* The same operator as `model`, on other operands of the same kinds. */
const expr *expr_rebuild(expr_pool *pool, const expr *model, const expr *const operands[3]);

/* Whether an integer might pass INTEGER_LIMIT. A front end must refuse such an expression. */
bool expr_overflows(const expr *checked);

/* Whether this is the boolean or scalar constant `value`. */
static inline bool expr_is(const expr *checked, int64_t value)
{
    return checked->op == EXPR_CONSTANT && !checked->slots && checked->number == value;
}
