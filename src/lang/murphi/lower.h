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

typedef VEC(const code *) code_list;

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
    mu_binding *bindings; /* by symbol */

    mu_frame *frame, outermost, sorting;
    map frames, blanks, texts;
    name_table routine_keys;
    VEC(const routine *) routines; /* by key */

    const code *numbers[MU_RECENT_NUMBERS];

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

/* ---- cells.c ---- */

/* Adds cells for a value, and returns the first. */
uint32_t mu_add_cells(mu_lowering *work, const mu_type *type, cell_kind kind);

/* From the present frame; nothing is known of them. */
mu_place mu_borrow_cells(mu_lowering *work, const mu_type *type);

/* Lets the cells of a frame be borrowed again, and makes it the present one. */
void mu_enter_frame(mu_lowering *work, mu_frame *frame);

/* Constant cells with the value that `undefine`, or else `clear`, gives. */
mu_place mu_blank(mu_lowering *work, const mu_type *type, bool clears);

mu_place mu_place_at(mu_lowering *work, uint32_t address);
mu_place mu_offset(mu_lowering *work, mu_place place, uint32_t offset);

/* Adds what it takes to evaluate `value` now to `*setup`, and returns code that recalls it. */
const code *mu_pin(mu_lowering *work, const code *value, const code **setup);
mu_place mu_pin_place(mu_lowering *work, mu_place place, const code **setup);
mu_binding mu_bind_value(mu_lowering *work, const code *value, const code **setup);

/* For a cell that others set, to these values only. */
mu_binding mu_bind_cell(mu_lowering *work, uint32_t address, interval values);

/* ---- facts.c ---- */

interval mu_known(mu_lowering *work, uint32_t address);
void mu_learn(mu_lowering *work, uint32_t address, interval values);

/* One of the cells in `span`, of the leaf at its ends, may have been given one of `values`. */
void mu_blur(mu_lowering *work, interval span, interval values);

/* Goes back to what was known when the trail was `length` long. */
void mu_rewind(mu_lowering *work, size_t length);

/* For code that runs at several points: forgets everything, until `mu_resume` goes back to what was
 * known, less what that code may have changed. */
size_t mu_suspend(mu_lowering *work);
void mu_resume(mu_lowering *work, size_t length, const code *ran);

void mu_assume(mu_lowering *work, const code *condition, bool truth);

typedef struct {
    const code *condition;
    size_t trail_length, first_pending;
} mu_fork;

/* Lower the first branch after `mu_branch`, and the second after `mu_otherwise`. Either may be
 * NULL.
 */
mu_fork mu_branch(mu_lowering *work, const code *condition);
void mu_otherwise(mu_lowering *work, const mu_fork *fork);
const code *mu_merge(mu_lowering *work, const mu_fork *fork, const code *then,
                     const code *otherwise);

/* ---- access.c ---- */

/* The value as it lies there, which may be undefined. */
const code *mu_load(mu_lowering *work, mu_place from);
const code *mu_store(mu_lowering *work, mu_place to, const code *value);
const code *mu_copy(mu_lowering *work, mu_place to, mu_place from, uint32_t size);

/* For code that reads these cells behind the lowering's back. */
void mu_expose(mu_lowering *work, mu_place read, uint32_t size);

typedef struct {
    interval cells;
    bool writes;
    const code *value; /* that is stored in one cell, or NULL */
} mu_access;

typedef void mu_access_listener(mu_lowering *work, mu_access access, void *context);

/* Reports all that the code, which may be NULL, can read or write. Returns false if it gave up. */
bool mu_list_accesses(mu_lowering *work, const code *searched, uint64_t most_nodes,
                      mu_access_listener *listener, void *context);

bool mu_writes_state(mu_lowering *work, const code *searched);

/* ---- expression.c ---- */

code_fault mu_fault(const mu_lowering *work, span place, const char *message);
void mu_lose_symmetry(mu_lowering *work, set_mask sets, span place, const char *reason);

/* A simple value that may be undefined, and one that faults if it is. */
const code *mu_lower_raw(mu_lowering *work, const mu_node *node);
const code *mu_lower_value(mu_lowering *work, const mu_node *node);

/* Of a record, array or multiset, or of a designator that `mu_has_place`. */
mu_place mu_lower_place(mu_lowering *work, const mu_node *node);
bool mu_has_place(const mu_lowering *work, const mu_node *node);

/* Binds to the place of an expression if it has one, and otherwise to its value. */
mu_binding mu_bind_alias(mu_lowering *work, const mu_node *node, const code **setup);

const code *mu_assign(mu_lowering *work, mu_place to, const mu_node *value);

/* ---- statement.c ---- */

/* NULL if there is nothing to do. */
const code *mu_lower_statement(mu_lowering *work, const mu_node *node);
const code *mu_lower_body(mu_lowering *work, const mu_body *body);

/* A balanced tree of the items, which are not NULL; `none` if there are none. */
typedef const code *mu_joiner(program *owner, const code *first, const code *second);
const code *mu_join(mu_lowering *work, code_list items, mu_joiner *join, const code *none);

/* ---- loops.c ---- */

/* The values of a binder that is no alias. */
typedef struct {
    const mu_binder *binder;
    const code *first, *last, *step;
    mu_place multiset;
} mu_domain;

mu_domain mu_open_domain(mu_lowering *work, const mu_binder *binder, const code **setup);

/* UINT64_MAX if it is not constant. */
uint64_t mu_round_count(const mu_domain *domain);
void mu_bind_round(mu_lowering *work, const mu_domain *domain, uint64_t round);

/* Whether the value that is bound counts: a slot must be occupied. */
const code *mu_round_exists(mu_lowering *work, const mu_domain *domain);

/* A node with a binder. */
const code *mu_lower_bound(mu_lowering *work, const mu_node *node);
const code *mu_lower_while(mu_lowering *work, const mu_node *node);

/* ---- call.c ---- */

/* Yields a simple result, or puts any other at `*result`. */
const code *mu_lower_call(mu_lowering *work, const mu_node *call, mu_place *result);

/* The body of a rule or a function, after which no `return` is left to take effect. */
const code *mu_lower_closed(mu_lowering *work, const mu_body *body, const mu_symbol *function,
                            mu_place result);

/* A call of a routine with no parameters. */
const code *mu_share(mu_lowering *work, const char *name, const code *body, interval result);

/* ---- multiset.c ---- */

/* Of the slot's first cell, which says whether it is occupied. */
mu_place mu_slot(mu_lowering *work, mu_place multiset, const mu_type *type, const code *index);

const code *mu_lower_add(mu_lowering *work, const mu_node *node);
const code *mu_vacate(mu_lowering *work, mu_place slot, const mu_type *multiset);
const code *mu_sort(mu_lowering *work, mu_multiset *sorted);

/* Sorts the multisets of the state that `effect` can change. */
const code *mu_sort_changed(mu_lowering *work, const code *effect);

/* ---- output.c ---- */

const code *mu_lower_put(mu_lowering *work, const mu_node *node);

/* ---- state.c ---- */

void mu_lay_out_state(mu_lowering *work);
shown_cells mu_shown(const char *name, const mu_type *type, uint32_t address,
                     bool may_be_undefined);

/* Once a pass is not stale: the ranges of the cells, what traces show, and the symmetry. */
void mu_describe_state(mu_lowering *work);

/* ---- rules.c ---- */

/* Begins code that runs on its own, in any state. */
void mu_begin(mu_lowering *work, bool is_condition);

/* The instances of a rule are all the rounds of its binders, of which the last changes fastest. */
uint64_t mu_instance_count(mu_lowering *work, const mu_binder *binder);
bool mu_next_instance(const uint64_t *counts, uint64_t *rounds, size_t binder_count);

/* Such as `(i = 1, j = 2)` or `(1, 2)`, from the present bindings; or empty. */
const char *mu_instance_text(mu_lowering *work, mu_binders binders, bool has_names);

void mu_lower_rules(mu_lowering *work);

/* ---- requirements.c ---- */

const code *mu_lower_condition(mu_lowering *work, const mu_node *condition, bool is_invariant);

/* What ends each effect; NULL if the model assumes nothing. */
const code *mu_lower_assumptions(mu_lowering *work);
void mu_lower_requirements(mu_lowering *work);
