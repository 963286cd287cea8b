/* Imperative code, as trees: the guards, updates and functions of a network.
 *
 * All data are 32-bit cells in one flat memory, and an address is a cell's number. There is no
 * recursion, so parameters and locals have fixed cells too. A front end lays records and arrays
 * out, and writes every check of a range or an index as a CODE_CHECK.
 *
 * Operands run from left to right. Every node has a value, which for a loop or a copy is 0. The
 * constructors fold constants and bound every value. A node may be used in several places. */
#pragma once

#include "expr/expr.h"

typedef int32_t cell;

typedef enum {
    CODE_CONSTANT, /* `low` */
    CODE_LOAD,     /* address */
    CODE_STORE,    /* address, value; yields the value */
    CODE_COPY,     /* to, from: `number` cells */
    CODE_SAME,     /* two addresses: whether `number` cells are equal */
    CODE_CHECK,    /* yields its operand, and faults unless that lies in `allowed` */
    CODE_FAULT,

    /* A result beyond 32 bits faults, and so do a divisor of zero and a shift by less than 0 or
     * more than 31. Division is C's. A left shift and the three that say so wrap. */
    CODE_ADD,
    CODE_SUBTRACT,
    CODE_MULTIPLY,
    CODE_DIVIDE,
    CODE_REMAINDER,
    CODE_SHIFT_LEFT,
    CODE_SHIFT_RIGHT,
    CODE_WRAPPING_ADD,
    CODE_WRAPPING_SUBTRACT,
    CODE_WRAPPING_MULTIPLY,
    CODE_BIT_AND,
    CODE_BIT_OR,
    CODE_BIT_XOR,
    CODE_MINIMUM,
    CODE_MAXIMUM,
    CODE_EQUAL, /* these four yield 0 or 1 */
    CODE_UNEQUAL,
    CODE_LESS,
    CODE_AT_MOST,

    CODE_IF,       /* condition (true unless 0), then, else; only one branch runs */
    CODE_SEQUENCE, /* first, second; yields the second */
    CODE_WHILE,    /* condition, body */
    CODE_CALL,     /* runs all `arguments`, stores them in the parameters, and runs `routine` */
    CODE_RETURN,   /* value; ends the routine */

    /* Appends its three operands and the kind `number` to the effects of the run, and yields 1.
     * What effects mean is up to the form. */
    CODE_EMIT,
} code_op;

typedef struct {
    cell low, high;
} interval;

#define ANY_CELL ((interval){INT32_MIN, INT32_MAX})

typedef enum {
    FAULT_ERROR,    /* a run-time error of the model */
    FAULT_GAP,      /* it has come to something, such as a double, whose value is not known */
    FAULT_VETO,     /* the step does not exist after all, as where an assumption fails */
    FAULT_OUTGROWN, /* the front end made a guess, such as how many processes run, that was wrong */
} fault_kind;

/* What ends a run of code early. */
typedef struct {
    span place;
    const char *message; /* such as "the index of `queue` is out of range" */
    fault_kind kind;
    uint32_t guess; /* for FAULT_OUTGROWN: which, in the front end's own numbering */
    bool is_move;   /* for FAULT_VETO: the step that it drops still counts as more than idling */
} code_fault;

static inline code_fault code_error(span place, const char *message)
{
    return (code_fault){.place = place, .message = message};
}

static inline code_fault code_gap(span place, const char *message)
{
    return (code_fault){.place = place, .message = message, .kind = FAULT_GAP};
}

static inline bool is_gap(const code_fault *site)
{
    return site->kind == FAULT_GAP;
}

typedef struct routine routine;

typedef struct code {
    code_op op;
    uint32_t id;     /* counted from 0 in its program */
    uint32_t depth;  /* of the tree below, calls included; for front ends to limit */
    cell low, high;  /* every value that it can yield lies here */
    uint32_t number; /* see `code_op` */
    bool reads, writes, emits, may_fault; /* memory, here or below, calls included */
    bool loops;                           /* likewise, so it may never end */
    bool returns;                         /* a CODE_RETURN here or below, but not in a call */
    bool is_dead_end;                     /* it never yields, so its bounds mean nothing */
    interval allowed;
    const code_fault *fault; /* where this node itself can fault; see also `code_overflow` */
    const struct code *operands[3];
    const routine *routine;
    const struct code *const *arguments;
    const struct code_note *note; /* or NULL */
} code;

typedef VEC(const code *) code_vec;

/* It is complete before any call to it is made. A body that ends without CODE_RETURN yields its own
 * value. A reference, a record or an array is passed as an address. */
struct routine {
    const char *name;
    uint32_t first_parameter, parameter_count; /* cells */
    const code *body;
    interval result;
};

typedef enum {
    CELL_STATE,    /* part of the state */
    CELL_CONSTANT, /* never written */
    CELL_SCRATCH,  /* parameters, locals and selections, which no step leaves to the next */
} cell_kind;

typedef struct {
    cell_kind kind;
    cell initial;
    interval range; /* the front end stores nothing else in it */
} cell_info;

enum {
    RECENT_CONSTANTS = 64
};

/* Cells of the three kinds may come in any order. */
typedef struct {
    arena *arena;
    VEC(cell_info) cells;
    uint32_t code_count;
    const code *recent_constants[RECENT_CONSTANTS]; /* by their low bits, to be shared */

    bool keeps_notes;                                        /* see code_note.h */
    const char *(*unescape)(arena *arena, const char *text); /* NULL, or for what they quote */
} program;

/* Returns its address. */
uint32_t program_add_cell(program *owner, cell_info added);

const code *code_constant(program *owner, cell value);

/* The bounds of an address say which cells it may mean, so keep them tight: give a reference
 * parameter's cell the range of the addresses that are ever passed, if that is known. `range` is
 * that of the declared type. Loading a constant cell from a constant address gives a constant. */
const code *code_load(program *owner, const code *address, interval range);
const code *code_store(program *owner, const code *address, const code *value);

/* `op` is CODE_COPY or CODE_SAME. */
const code *code_block(program *owner, code_op op, const code *first, const code *second,
                       uint32_t cells);

/* Just `value` if its bounds lie in `allowed`. */
const code *code_check(program *owner, const code *value, interval allowed, code_fault fault);
const code *code_fail(program *owner, code_fault fault);

/* From CODE_ADD to CODE_AT_MOST. `place` is for the fault. */
const code *code_binary(program *owner, code_op op, const code *left, const code *right,
                        span place);

/* CODE_ADD, CODE_SUBTRACT or CODE_MULTIPLY, which wraps where it would fault. */
const code *code_wrapping(program *owner, code_op op, const code *left, const code *right);

/* CODE_ADD, CODE_SUBTRACT or CODE_MULTIPLY, with a fault of the caller's choice. */
const code *code_arithmetic(program *owner, code_op op, const code *left, const code *right,
                            code_fault overflow);

const code *code_if(program *owner, const code *condition, const code *then, const code *otherwise);

/* Each yields 0 or 1, and runs `right` only if it must. */
const code *code_not(program *owner, const code *operand);
const code *code_and(program *owner, const code *left, const code *right);
const code *code_or(program *owner, const code *left, const code *right);

/* Either may be NULL, for nothing; the result is NULL if both are. */
const code *code_sequence(program *owner, const code *first, const code *second);
const code *code_while(program *owner, const code *condition, const code *body);
const code *code_call(program *owner, const routine *called, const code *const *arguments);
const code *code_return(program *owner, const code *value);
const code *code_emit(program *owner, uint32_t kind, const code *first, const code *second,
                      const code *third);

/* The nodes of its tree, those of routines aside; the count stops at `most`. Accepts NULL. */
size_t code_size(const code *of, size_t most);

static inline bool code_is_constant(const code *checked)
{
    return checked->op == CODE_CONSTANT;
}

static inline interval code_bounds(const code *of)
{
    return (interval){of->low, of->high};
}

/* Whether yielding a value is all that it does. */
static inline bool code_is_pure(const code *checked)
{
    return !checked->writes && !checked->emits && !checked->may_fault && !checked->loops &&
           !checked->returns;
}

/* A division has two faults: its `fault` is for a divisor of zero, and this for the result. */
static inline const code_fault *code_overflow(const code *division)
{
    return division->fault + 1;
}
