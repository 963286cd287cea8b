/* A Promela model as the parser leaves it: names are resolved, inlines are expanded, `for` and
 * `select` are loops, and each record is split into one variable for each of its scalar fields. */
#pragma once

#include "expr/code_interval.h"
#include "lang/scanner.h"

enum {
    MOST_PROCESSES = 255,
    MOST_CELLS = 1 << 20,
    WEAK_UNTIL = -1,
};

typedef struct term term;
typedef struct statement statement;
typedef struct proctype proctype;
typedef VEC(const term *) term_vec;
typedef VEC(statement *) sequence;

/* ---- Data ---- */

typedef VEC(const char *) mtype_names; /* of the values from 1 on */

typedef struct {
    interval range; /* a value outside it wraps around */
    bool is_boolean, is_channel;
    const mtype_names *names; /* for an mtype */
} scalar_type;

typedef struct {
    scalar_type type;
    interval values; /* that it can ever hold */
} message_field;

typedef struct {
    uint32_t capacity; /* 0 for a rendezvous */
    VEC(message_field) fields;
} channel_shape;

/* A scalar, or an array of them with any number of dimensions. */
typedef struct {
    const char *name;   /* with `[]` for each dimension, such as "node[].seen[]" */
    uint32_t namesakes; /* earlier locals of the same name, in other blocks */
    span place;
    index_vec lengths;
    uint32_t size;
    scalar_type type;
    interval values; /* that it can ever hold */

    const proctype *owner; /* NULL for a global */
    uint32_t number;       /* among the variables of its owner */
    uint32_t offset;       /* the sum of the sizes of those before it */

    term_vec initial;       /* along the last dimension; the last one fills the rest */
    channel_shape *shape;   /* if each element starts with a channel of its own */
    uint32_t first_channel; /* how many channels its owner makes before those */

    bool is_parameter;
    bool starts_late; /* its declaration is a statement */
    bool is_written;
    int uses_as_value; /* as against as the channel of an operation */
} variable;

typedef struct {
    VEC(variable *) variables;
    uint32_t size, channel_count;
} frame;

/* ---- Expressions ---- */

typedef enum {
    TERM_CONSTANT,
    TERM_VARIABLE, /* the operands are its indices */
    TERM_BINARY,
    TERM_NOT,
    TERM_AND,
    TERM_OR,
    TERM_IFF,
    TERM_CONDITIONAL,
    TERM_TEMPORAL, /* `value` is a formula_op or WEAK_UNTIL */

    TERM_LENGTH, /* the first operand of these is a channel */
    TERM_FULL,
    TERM_POLL,

    TERM_DISCARD, /* `_` */
    TERM_EVAL,

    TERM_RUN, /* the arguments; `value` is a priority or 0 */
    TERM_PID,
    TERM_PROCESS_COUNT,
    TERM_TIMEOUT,
    TERM_LAST,
    TERM_NO_PROGRESS,
    TERM_ACCEPTING,
    TERM_ENABLED, /* the first operand of these is a pid */
    TERM_PRIORITY,
    TERM_PC_VALUE,
    TERM_AT_LABEL, /* in these two, it is NULL for the first process of the type */
    TERM_REMOTE,   /* the second is the variable */
} term_kind;

struct term {
    term_kind kind;
    code_op op; /* for TERM_BINARY */
    cell value;
    term_vec operands;
    variable *variable;
    proctype *proctype;
    const token *label;
    bool is_random; /* for a poll */

    bool is_temporal, runs; /* here or below */
    uint32_t depth;
    span place;
    const token *first, *end; /* NULL if nobody wrote it */
};

/* ---- Statements ---- */

typedef enum {
    LABEL_END = 1,
    LABEL_PROGRESS = 2,
    LABEL_ACCEPT = 4,
} label_role;

typedef struct {
    const name *name;
    span place;
    unsigned roles;
    uint32_t expansion; /* the number of the inline call that it is in, or 0 */
    bool is_jumped_to, is_watched;
    struct node *node;
} label;

typedef enum {
    DO_CONDITION, /* `terms`: the condition */
    DO_ELSE,
    DO_ASSIGN,  /* the target, the value */
    DO_DECLARE, /* gives `declared` their initial values */
    DO_SEND,    /* the channel, the fields */
    DO_RECEIVE,
    DO_ASSERT,
    DO_PRINT,        /* the arguments of `format` */
    DO_SET_PRIORITY, /* the pid, the priority */
    DO_GOTO,
    DO_BREAK,

    DO_IF, /* `parts`: the options */
    DO_LOOP,
    DO_BLOCK, /* the body */
    DO_ATOMIC,
    DO_D_STEP,
    DO_UNLESS, /* the main sequence, the escape */
} statement_kind;

struct statement {
    statement_kind kind;
    term_vec terms;
    VEC(sequence) parts; /* none is empty */
    VEC(label *) labels;
    VEC(const variable *) declared;
    const char *format;
    label *destination;
    bool is_sorted, is_random, keeps_message;
    const char *text;
    span place;
};

/* ---- The whole ---- */

/* Also the body of a never claim or a trace assertion. */
struct proctype {
    const char *name;
    uint32_t number;
    span place, end_place;
    bool is_defined;
    frame locals;
    term_vec parameters; /* a reference to each scalar */
    const term *provided;
    cell priority;
    sequence body;
    VEC(label *) labels;
    map symbols; /* its first of each name, for remote references */
    map name_counts;
    struct control_flow *flow;
};

typedef struct {
    const char *name, *text;
    span place;
    const term *formula; /* one of these two */
    proctype *never;
} claim;

typedef struct {
    frame globals;
    VEC(proctype *) proctypes;
    VEC(const proctype *) initial; /* by pid */
    mtype_names *plain_mtype;
    VEC(claim) claims;
    proctype *trace; /* or NULL */
    bool trace_is_forbidden;

    VEC(const statement *) transfers; /* every assignment, send and receive */
    term_vec runs;

    bool has_rendezvous, has_priorities, sets_priorities, reads_last;
    bool spies; /* some process looks at where another is, or at its variables */
} promela_syntax;

/* Whether a receive gives this argument the value of the field, instead of comparing the two. */
static inline bool takes_field(const term *argument)
{
    return argument->kind == TERM_VARIABLE || argument->kind == TERM_DISCARD;
}
