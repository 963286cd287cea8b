/* From the syntax tree to a protocol.
 *
 * Each use of a system with states of its own is a component, and becomes an actor. A composition
 * only says which components move together on each action; no product is built. */
#pragma once

#include "lang/ks/ks.h"
#include "lang/ks/parser.h"
#include "lang/spelling.h"

enum {
    KS_MOST_CELLS = 1 << 20,
    KS_MOST_COMPONENTS = 10000,
    KS_MOST_REPEATS = 4000000, /* of all loops, families and quantifiers together */
    KS_MOST_COMMANDS = 4000000,
    KS_MOST_DEPTH = 100, /* of systems in systems, labels in labels and quantifiers in formulas */
};

/* ---- Values and names ---- */

typedef enum {
    KS_TRUTH,
    KS_INTEGER,
    KS_SYMBOL,
} ks_sort;

typedef struct {
    ks_sort sort;
    const ks_term *symbols; /* the enumeration, for KS_SYMBOL */
    interval range;         /* it may be empty */
} ks_type;

#define KS_BOOL ((ks_type){.sort = KS_TRUTH, .range = {0, 1}})
#define KS_ANY_INTEGER ((ks_type){.sort = KS_INTEGER, .range = {-INT32_MAX, INT32_MAX}})

static inline uint64_t ks_value_count(ks_type of)
{
    return of.range.low > of.range.high ? 0 : (uint64_t)((int64_t)of.range.high - of.range.low + 1);
}

typedef struct {
    const code *code;
    ks_type type;
} ks_value;

/* A variable, or the part of an array that a parameter stands for. */
typedef struct ks_variable {
    const char *name;
    ks_type type;
    const ks_type *dimensions;
    uint32_t dimension_count;
    uint32_t address, size;
    struct ks_variable *whole;
    uint32_t owner; /* a component, or NO_ACTOR if it is shared */
    bool is_free;   /* it starts with any value */
    bool is_used, is_left_out;
} ks_variable;

/* `take` stands for `take` and for every `take[...]`. */
typedef struct {
    const char *text;
    span place;
} ks_pattern;

typedef VEC(ks_pattern) ks_patterns;

typedef struct ks_binding {
    ks_statement_kind kind; /* KS_CONSTANT, KS_TYPE, KS_VARIABLE or KS_ACTIONS */
    const name *name;
    span place;
    ks_value value; /* for a type, only its `type` */
    ks_variable *variable;
    ks_patterns actions;
    const struct ks_binding *outer;

    /* A system may declare very many names, so those in a row share an index. */
    struct ks_index *index; /* NULL for a parameter or a counter */
    size_t position;
} ks_binding;

typedef struct {
    const ks_binding *locals;

    /* A property or a label sees the states, labels and variables of the components [first, end).
     * A transition sees none. */
    uint32_t first, end;
} ks_scope;

/* ---- Components ---- */

typedef struct {
    uint32_t actor, source, target;
    bool effect_shares; /* it reads or writes a shared variable */
    const code *guard, *effect;
    const char *text;
    const ks_statement *written;
    const name *action;
} ks_edge;

typedef struct {
    const char *name; /* such as "P(1)"; several may have the same */
    name_table states;
    index_vec initial;
    VEC(const ks_edge *) edges;
    const ks_binding *locals;
    uint32_t relabellings; /* how many hidings and renamings it is under */
} ks_component;

/* One reason for a label to hold: a component is in some state, or a condition holds. */
typedef struct {
    ks_scope scope;
    span place;
    index_vec states;
    const ks_term *definition;
    const code *code; /* once it is known */
    uint64_t weight;  /* likewise: the labels in it, if each were written out */
    bool is_being_read;
} ks_labelling;

typedef VEC(ks_labelling) ks_labellings;

/* The ways to take an action: an edge, either of two moves, or both of two at once. */
typedef struct ks_move {
    const ks_edge *edge;
    bool is_joint;
    const struct ks_move *left, *right;
} ks_move;

typedef struct {
    const name *action;
    const ks_move *move; /* NULL if a handshake blocks it */
} ks_offer;

/* The alphabet of a system. A zeroed one is empty. */
typedef struct {
    VEC(ks_offer) all;
    map by_action;
} ks_offers;

/* A statement about a system, kept until all components are known. */
typedef struct {
    const ks_statement *statement;
    ks_scope scope;
    const ks_system *owner; /* NULL if it is about whichever is chosen */
    uint32_t relabellings;  /* of its first component, within the owner */
} ks_remark;

struct ks_model {
    arena *arena;
    diagnostics *messages;
    const source *text;
    ks_options options;
    ks_parser *parser;
    const ks_file *file;
    protocol *protocol;
    program *program;

    map globals, overrides, systems; /* by name: a binding, a term and a system */
    map system_uses;                 /* by name: 1 once it is used, and 2 while it is being built */
    map seat_cells;
    name_table actions; /* with those that are renamed or hidden later */
    VEC(ks_variable *) variables;
    VEC(ks_component) components;
    name_table labels;
    VEC(ks_labellings) labellings; /* by label */
    VEC(ks_remark) remarks;
    VEC(const code *) initial_conditions;
    ks_abstraction abstraction;

    const temporal_host *host; /* for an automaton by itself; otherwise NULL */
    const ks_system *chosen;   /* NULL if a composition was asked for */
    ks_scope whole;
    uint64_t repeats, variable_cells, edge_count, depth, labels_used; /* for the limits */
    bool saw_shared;
};

static inline void ks_spend(const ks_model *model, uint64_t effort)
{
    budget_spend(arena_budget(model->arena), effort);
}

static inline const code *ks_number(const ks_model *model, cell value)
{
    return code_constant(model->program, value);
}

/* ---- scope.c ---- */

/* NULL if the name is not declared. */
const ks_binding *ks_lookup(const ks_model *model, const ks_scope *scope, const name *wanted);
void ks_bind(ks_model *model, ks_scope *scope, ks_binding added);

/* The same for a declaration, whose name is not in use. */
void ks_bind_declared(ks_model *model, ks_scope *scope, ks_binding added);

/* The innermost with this name, or NULL. */
const ks_binding *ks_find_local(const ks_model *model, const ks_binding *locals,
                                const name *wanted);
void ks_consider_names(const ks_model *model, const ks_scope *scope, spelling_guess *guess);

/* `message` has a `%s` for what was typed. */
_Noreturn void ks_refuse_guessing(const ks_model *model, span place, const char *message,
                                  const spelling_guess *guess, const char *other_hint);

/* A name that takes each value of a type in turn; `inner` is the scope in which it has it. */
typedef struct {
    ks_scope outer, inner;
    const name *counter;
    ks_type type;
    int64_t next;
} ks_loop;

ks_loop ks_loop_over(ks_model *model, const ks_scope *scope, const name *counter,
                     const ks_term *type);
bool ks_loop_next(ks_model *model, ks_loop *loop);

/* Visits the statements that remain once each `for` and `if` is worked out. */
typedef void ks_visitor(void *context, const ks_statement *visited, ks_scope *scope);
void ks_unroll(ks_model *model, const ks_block *block, ks_scope *scope, ks_visitor *visit,
               void *context);

/* ---- declare.c ---- */

ks_type ks_translate_type(ks_model *model, const ks_scope *scope, const ks_term *type);
const char *ks_value_text(arena *arena, ks_type type, cell value);

/* For the component `owner`, or for the file if that is NO_ACTOR. */
void ks_declare(ks_model *model, ks_scope *scope, const ks_statement *declared, uint32_t owner);

/* Adds its cells to those that traces show. */
void ks_show_variable(ks_model *model, const ks_variable *shown, const char *prefix);

/* ---- expression.c ---- */

ks_value ks_translate(ks_model *model, const ks_scope *scope, const ks_term *term);
const code *ks_translate_as(ks_model *model, const ks_scope *scope, const ks_term *term,
                            ks_type wanted);
const code *ks_condition(ks_model *model, const ks_scope *scope, const ks_term *term);
ks_value ks_constant(ks_model *model, const ks_scope *scope, const ks_term *term);

/* A constant that must be of this type, and in its range. */
cell ks_constant_in(ks_model *model, const ks_scope *scope, const ks_term *term, ks_type wanted);

/* Whether any of them holds, as a shallow tree. */
const code *ks_any(ks_model *model, const code *const *conditions, size_t count);

/* ---- reference.c ---- */

/* The name that is left when the indices are taken off. */
const ks_term *ks_root(const ks_term *reference);

/* Of a state, a label or an action, such as "take[2]". */
const char *ks_reference_text(ks_model *model, const ks_scope *scope, const ks_term *reference);
const char *ks_mention_text(ks_model *model, const ks_scope *scope, const ks_mention *mention);

/* The value of `reference`, whose root names the variable. */
ks_value ks_load(ks_model *model, const ks_scope *scope, const ks_variable *from,
                 const ks_term *reference);
const code *ks_assign(ks_model *model, const ks_scope *scope, const ks_assignment *assignment);

/* What a parameter is bound to: a constant, or a shared variable. */
ks_binding ks_argument(ks_model *model, const ks_scope *scope, const ks_term *argument);

/* Of a name or a call, such as "P(1)". */
const char *ks_instance_name(ks_model *model, const ks_scope *scope, const ks_term *call);

/* Visits each load and store, with the addresses that it may mean. */
void ks_each_access(ks_model *model, const code *walked,
                    void (*visit)(void *context, interval addresses, bool writes), void *context);

/* ---- labels.c ---- */

ks_labelling *ks_add_labelling(ks_model *model, const char *label, ks_labelling added);

/* That a label, or else a state, of this name holds; NULL if the scope sees neither. */
const code *ks_observe_named(ks_model *model, const ks_scope *seen, const char *text);

/* Gives the protocol its labels. */
void ks_export_labels(ks_model *model);

/* ---- observe.c ---- */

/* A label, a state or a component's variable; with no `code` if the scope sees none so named. */
ks_value ks_observe(ks_model *model, const ks_scope *scope, const ks_term *reference);
ks_value ks_observe_member(ks_model *model, const ks_scope *scope, const ks_term *member);
_Noreturn void ks_refuse_unknown(ks_model *model, const ks_scope *scope, const ks_term *reference);

/* Whether the word names or begins anything that a property could mean. */
bool ks_is_observable(ks_model *model, const ks_scope *scope, const name *word);

/* ---- component.c ---- */

/* Adds a component to the model, and its declarations to `scope`. */
ks_offers ks_build_component(ks_model *model, const ks_system *system, const char *called,
                             ks_scope *scope);

/* A visitor for the statements about a system, whose context is a `ks_remarker`. */
typedef struct {
    ks_model *model;
    const ks_system *owner;
} ks_remarker;

void ks_keep_remark(void *context, const ks_statement *kept, ks_scope *scope);

/* ---- actions.c ---- */

const name *ks_action(ks_model *model, const char *text);
bool ks_is_silent(const name *action);

/* Adds one more way, which may be NULL, to take the action. */
void ks_offer_move(ks_model *model, ks_offers *to, const name *action, const ks_move *way);
ks_offer *ks_find_offer(const ks_offers *among, const name *action);

/* Accepts NULL, for a move that is blocked. */
const ks_move *ks_both(ks_model *model, const ks_move *left, const ks_move *right);

/* The action of two that a product takes together, such as "a*b". */
const name *ks_joint_action(ks_model *model, const name *left, const name *right);

/* With named sets of actions spelled out. */
ks_patterns ks_translate_patterns(ks_model *model, const ks_scope *scope, const ks_terms *written);

/* The indices that follow the pattern in the action; NULL if it does not match. */
const char *ks_match(const ks_pattern *pattern, const char *action);

/* The protocol's actions that match, or that have a part that does. */
index_vec ks_matching_actions(ks_model *model, const ks_pattern *pattern);

/* ---- compose.c ---- */

/* `inner` is set to the scope of the statements about the whole. */
ks_offers ks_compose(ks_model *model, const ks_scope *scope, const ks_composition *composed,
                     ks_scope *inner);

/* ---- chains.c ---- */

/* Gives the actors their commands. */
void ks_lower_moves(ks_model *model, const ks_offers *offers);

/* ---- start.c ---- */

void ks_lower_start(ks_model *model);

/* ---- formula.c ---- */

const formula *ks_translate_formula(ks_model *model, const ks_scope *scope, ks_formula written);

/* ---- expand.c ---- */

/* The formula as the shared reader takes it, which knows nothing of loops, of `forall`, or of
 * actions with indices. */
span ks_expand(ks_model *model, const ks_scope *scope, ks_formula written);

/* As it must stand after `@`. */
const char *ks_action_text(ks_model *model, const char *action);

/* On one line, with the values of the counters of loops. */
const char *ks_formula_text(ks_model *model, const ks_scope *scope, ks_formula written);

/* ---- property.c ---- */

requirement ks_formula_requirement(ks_model *model, const ks_scope *scope, ks_formula written);
void ks_translate_remark(ks_model *model, const ks_remark *remark);

/* That the step has one of these actions, or that some step from the state has. */
const expr *ks_action_condition(ks_model *model, const ks_scope *scope, const ks_terms *actions,
                                proposition_kind kind);

/* ---- abstraction.c ---- */

void ks_translate_abstracting(ks_model *model, const ks_remark *remark);

/* ---- automaton.c ---- */

const automaton *ks_translate_automaton(ks_model *model, const ks_scope *scope,
                                        const ks_statement *never);
