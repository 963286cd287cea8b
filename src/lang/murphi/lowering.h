/* Lowers typed trees to code, by partial evaluation.
 *
 * Code is made in the order in which it runs, and the lowering keeps an interval for each cell at
 * the present point. So constants fold through rulesets, loops, aliases and calls, and checks that
 * cannot fail are left out. It follows that a piece of code belongs where it was made: to use a
 * value twice or later, pin it.
 *
 * A pass assumes that state cells are never undefined until it sees otherwise. If that proves an
 * earlier assumption wrong, the pass is stale, and another begins with what was learnt. */
#pragma once

#include "base/diagnostic.h"
#include "expr/code_note.h"
#include "lang/murphi/syntax.h"
#include "protocol/protocol.h"

/* The guess of a FAULT_OUTGROWN is this, or else the scalar sets whose order may have mattered. */
#define MU_GUESSED_DEPTH 0

enum {
    MU_RECENT_NUMBERS = 2048 /* constants that are kept for reuse */
};

/* How much code may be spent on speed. The sizes are weights of nodes. */
typedef struct {
    uint64_t effort;         /* for one pass */
    uint32_t most_instances; /* of one rule; further parameters stay variable */
    uint32_t most_unrolled;
    uint32_t most_inlined;
    bool specialises; /* routines, on constant arguments */
} mu_policy;

/* What lasts from pass to pass. */
typedef struct {
    const mu_model *model;
    diagnostics *messages;
    mu_asymmetry asymmetry;
    const bool *minds_faults; /* by node: a loop whose order matters if its body can fault */
    bool *may_be_undefined;   /* by the address of a state cell's leaf */
    uint32_t deepest_recursion;
    const mu_policy *policy;
} mu_knowledge;

typedef struct {
    const mu_type *type;
    uint32_t leaf;     /* the address of its like in the first element of each array around it */
    uint32_t multiset; /* the outermost that holds this state cell, counted from 1; or 0 */
    interval usual;    /* of a cell that is not in the state, where nothing more is known */
    interval known;    /* empty where nothing more is known */
    bool is_pinned;    /* it keeps its value as long as it is in scope */
    bool is_trusted;   /* of a leaf of the state: some code relies on it being defined */
    bool needs_blank;  /* of a leaf of a local: it may be read before it is set */
} mu_cell;

/* Where a value lies. */
typedef struct {
    const code *address;
    interval span;     /* of the address; both ends are cells of one leaf */
    interval any_slot; /* the same, had another slot been chosen from each multiset */
} mu_place;

/* What a name stands for. */
typedef struct {
    const code *constant; /* or NULL, for a place whose address can be used again and again */
    mu_place place;
} mu_binding;

typedef struct {
    uint32_t address;
    interval values;
} mu_fact;

/* Scratch cells by type, which serve anew for each command or routine. */
typedef struct {
    map shelves;
    uint32_t round;
} mu_frame;

/* A function whose body is being lowered. */
typedef struct {
    mu_place result;  /* for a record or an array */
    interval returns; /* the values so far */
} mu_activation;

typedef struct {
    const mu_type *type;
    uint32_t address;
    const code *sort; /* once it is made */
} mu_multiset;

/* The command of a rule, and the value of its outermost binder over a type with a scalar set. */
typedef struct {
    uint32_t command;
    const mu_type *type;
    cell value;
} mu_instance;

typedef VEC(const code *) code_list;

/* The names outside the state that notes show, the latest first. */
typedef struct mu_visible {
    const mu_symbol *symbol;
    const struct mu_visible *earlier;
} mu_visible;

typedef struct {
    mu_knowledge *knows;
    arena *arena;
    protocol *protocol;
    program *program;
    bool is_stale;
    bool is_sampling; /* the pass lowers only the first instance of each rule */

    VEC(mu_cell) cells;
    VEC(mu_fact) trail;   /* what was known before each change */
    VEC(mu_fact) pending; /* from the branches that are open */
    index_vec visits;     /* by code: the latest search that met it */
    uint32_t search;
    VEC(mu_multiset) multisets;
    VEC(mu_instance) instances;
    mu_binding *bindings; /* by symbol */

    mu_frame *frame, outermost, sorting;
    map frames, blanks, texts;
    name_table routine_keys;
    VEC(const routine *) routines; /* by key */

    const code *numbers[MU_RECENT_NUMBERS];

    const mu_visible *visible;
    mu_activation *activation;
    uint32_t recursion;
    uint64_t copies;         /* that the unrolled loops around make of the present node */
    bool is_starting;        /* in a start state, where any cell may be undefined */
    bool is_condition;       /* in a guard or a property */
    const mu_node *conjunct; /* of an invariant: to fault here is no better than to be false */
    set_mask probed;         /* see loops.c */
} mu_lowering;

static inline void mu_spend(mu_lowering *work, uint64_t effort)
{
    budget_spend(arena_budget(work->arena), effort);
}

static inline const code *mu_number(mu_lowering *work, cell value)
{
    const code **recent = &work->numbers[(uint32_t)value % MU_RECENT_NUMBERS];
    if (!*recent || (*recent)->low != value)
        *recent = code_constant(work->program, value);
    return *recent;
}

static inline const code *mu_then(mu_lowering *work, const code *first, const code *second)
{
    return code_sequence(work->program, first, second);
}

/* For an operation that cannot fault. */
static inline const code *mu_apply(mu_lowering *work, code_op op, const code *left, cell right)
{
    return code_binary(work->program, op, left, mu_number(work, right), (span){0});
}

static inline bool mu_may_be(const code *condition, bool truth)
{
    return truth ? interval_may_be_true(code_bounds(condition))
                 : interval_has(code_bounds(condition), 0);
}

static inline bool mu_is_state(const mu_lowering *work, cell address)
{
    return (uint32_t)address < work->knows->model->state_size;
}
