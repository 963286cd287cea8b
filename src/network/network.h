/* A network: processes that take turns, over shared cells and clocks. docs/uppaal.md says how their
 * edges make a step. Everything is instantiated: no templates are left, and no branch points. */
#pragma once

#include "expr/code.h"

#define NO_CHANNEL UINT32_MAX

/* No clock is compared with, or set to, a number beyond this; a front end checks that. */
#define CLOCK_LIMIT ((1 << 28) - 1)

/* The kinds of CODE_EMIT. Clocks are numbered from 1, and clock 0 is always zero.
 *
 * A guard or invariant holds where its code yields true and all the constraints that it emitted
 * hold. It writes only scratch cells. So `x = 5` emits two constraints, `b imply x < 5` is
 * `b ? emit : 1`, and `forall` is a loop. */
typedef enum {
    EMIT_BELOW,   /* clock, clock, number: first - second < number */
    EMIT_AT_MOST, /* the same with <= */
    EMIT_RESET,   /* in an update: clock, a value that is not negative, 0 */
    EMIT_STOP,    /* in an invariant: the clock stands still here; 0, 0 */
} emit_kind;

typedef struct {
    const char *name;      /* an unnamed one gets its identifier in the file */
    const code *invariant; /* or NULL */
    bool is_urgent, is_committed;
    span place;
} location;

typedef struct {
    const char *name;
    uint32_t address; /* of a scratch cell, which takes each value of its range */
} selection;

/* The edges of the template that an edge is made of, from the last to the first. */
typedef struct edge_origin {
    uint32_t number;
    const struct edge_origin *before; /* it leads to a branch point; or NULL */
} edge_origin;

typedef struct {
    uint32_t source, target;
    VEC(selection) selections;
    const code *guard;   /* or NULL */
    const code *channel; /* yields its number; NULL for an edge that moves alone */
    bool sends;
    const code *update; /* or NULL */
    span place;
    const edge_origin *origin;
} edge;

typedef struct {
    const char *name; /* such as "Train(2)" */
    uint32_t address; /* of the state cell that holds its location; no code writes it */
    VEC(location) locations;
    VEC(edge) edges;
    int32_t priority; /* the higher goes first */

    /* Those whose guards are plainly false, which only a coverage report needs. They have just
     * their ends and their place. */
    VEC(edge) dropped;

    const char *template_name;
} process;

/* No edge on an urgent channel has a clock constraint. */
typedef struct {
    const char *name; /* in full, such as "go[2]" */
    bool is_urgent, is_broadcast;
    int32_t priority;
} channel;

/* One state cell that is not a location. */
typedef struct {
    const char *name; /* in full, such as "Gate.list[2]" */
    uint32_t address;
    bool is_boolean, is_meta;
} network_variable;

/* ---- Queries ---- */

typedef enum {
    PREDICATE_GUARD, /* holds as a guard does */
    PREDICATE_DEADLOCK,
    PREDICATE_NOT,
    PREDICATE_AND, /* `right` is looked at only where it matters, so `left` can ward off a fault */
    PREDICATE_OR,
} predicate_op;

/* A set of states. Whatever reads neither clocks nor `deadlock` is one guard. */
typedef struct predicate {
    predicate_op op;
    const code *guard;
    const struct predicate *left, *right;
    const char *text; /* of a whole one, as written; otherwise NULL */
} predicate;

/* Accepts NULL. */
static inline void predicate_add_guards(arena *arena, code_vec *guards, const predicate *read)
{
    if (read && read->op == PREDICATE_GUARD) {
        vec_push(arena, guards, read->guard);
    } else if (read) {
        predicate_add_guards(arena, guards, read->left);
        predicate_add_guards(arena, guards, read->right);
    }
}

typedef enum {
    QUERY_POSSIBLY,           /* E<> p */
    QUERY_INVARIANTLY,        /* A[] p */
    QUERY_POTENTIALLY_ALWAYS, /* E[] p */
    QUERY_EVENTUALLY,         /* A<> p */
    QUERY_LEADS_TO,           /* p --> q */
    QUERY_SUPREMUM,           /* sup{p}: measures */
    QUERY_INFIMUM,
    QUERY_BOUNDS,
    QUERY_UNSUPPORTED, /* statistical, a game, or beyond Kripke in some other way */
    QUERY_MALFORMED,
} query_kind;

/* An integer, or else the difference of two clocks, of which the second is mostly clock 0. */
typedef struct {
    const char *text;
    const code *value;
    uint32_t clock, minus;
} measure;

typedef struct {
    query_kind kind;
    const predicate *p, *q;
    VEC(measure) measures;
    const char *text;   /* as written, on one line and without comments */
    const char *reason; /* why it is unsupported or malformed */
    span place;
} query;

/* ---- Scalar sets ---- */

enum {
    MOST_MEMBERS = UINT8_MAX + 1 /* of a set that is used to reduce a search */
};

/* Renaming the members of a scalar set maps the network to itself. Each array indexed by the set,
 * and each family of processes over it, gives rows: the `size` things, by member, that differ only
 * in that index. What is indexed twice is in two rows. */
typedef struct {
    uint32_t size;
    VEC(const uint32_t *) cell_rows, clock_rows;
    index_vec holders; /* the state cells whose value may be the name of a member */
    const cell *names; /* by member; NULL if they are counted from 0 */
} scalar_set;

typedef VEC(scalar_set) scalar_set_vec;

static inline cell member_name(const scalar_set *of, uint32_t member)
{
    return of->names ? of->names[member] : (cell)member;
}

typedef struct {
    arena *arena;
    program program;
    VEC(process) processes; /* in the order of the system line */
    VEC(network_variable) variables;
    VEC(const char *) clocks; /* names, by number; the first is "0" */
    VEC(channel) channels;
    int32_t default_priority;   /* of a step without a channel */
    scalar_set_vec scalar_sets; /* those whose symmetry the model does not break */
    VEC(query) queries;
} network;
