/* The parts of the lowering, file by file. */
#pragma once

#include "lang/murphi/lowering.h"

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

/* The element or slot that begins so many cells into an array or a multiset of this type. */
mu_place mu_place_in(mu_lowering *work, mu_place whole, const mu_type *type, const code *offset);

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

/* ---- convert.c ---- */

/* Faults with the node's own message: that it is out of range, or else undefined. */
const code *mu_checked(mu_lowering *work, const mu_node *node, const code *value, interval allowed);

/* Of a MU_CONVERT: the first for a defined value of its operand, and the second for any. */
const code *mu_converted(mu_lowering *work, const mu_node *node, const code *value);
const code *mu_lower_conversion(mu_lowering *work, const mu_node *node);

const code *mu_lower_is_member(mu_lowering *work, const mu_node *node);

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

bool mu_is_worth_unrolling(const mu_lowering *work, uint64_t count, uint32_t weight);

/* ---- while.c ---- */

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

/* ---- notes.c ---- */

/* Until `work->visible` is put back. */
void mu_make_visible(mu_lowering *work, const mu_symbol *symbol);
const code *mu_noted(mu_lowering *work, const code *plain, note_kind kind, const mu_node *node);

/* The condition of an `if` or a `while`. */
static inline const code *mu_lower_test(mu_lowering *work, const mu_node *node)
{
    return mu_noted(work, mu_lower_value(work, node), NOTE_STATEMENT, node);
}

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
