/* From syntax to the network form. Types are checked on the way, once for each process. */
#pragma once

#include <math.h>

#include "expr/code_interval.h"
#include "expr/code_note.h"
#include "lang/uppaal/parser.h"
#include "lang/uppaal/types.h"

/* docs/uppaal.md states these. */
enum {
    MOST_CELLS = 1 << 22,
    MOST_CLOCKS = 1 << 12,
    MOST_CHANNELS = 1 << 20,
    MOST_PROCESSES = 1 << 14,
    MOST_CHOICES = 1 << 24, /* of one edge's selections */
    MOST_OPERATIONS = 1 << 22,
    MOST_CODE_DEPTH = 100000,
    MOST_TYPE_DEPTH = 256,
    MOST_WARNINGS = 20,
};

enum {
    SPECIALISING_OPERATIONS = 2000 /* that the versions of a function may take; see version.h */
};

/* What a condition says once it speaks of more than cells. */
typedef enum {
    CLAUSE_PLAIN, /* `value` */
    CLAUSE_BOUND, /* clock - minus < value, or <= */
    CLAUSE_RATE,  /* clock' == value */
    CLAUSE_DEADLOCK,
    CLAUSE_NOT,
    CLAUSE_AND,
    CLAUSE_OR,
    CLAUSE_CHOICE, /* value ? left : right */
} clause_kind;

typedef struct clause {
    clause_kind kind;
    span place;
    const code *value, *clock, *minus;
    bool is_strict;
    const struct clause *left, *right;
} clause;

/* Where a variable lives, from the least shared to the most. */
typedef enum {
    STORAGE_NONE, /* a mere value */
    STORAGE_CONSTANT,
    STORAGE_LOCAL, /* scratch cells */
    STORAGE_OWN,   /* the state of one process */
    STORAGE_SHARED,
} storage;

/* A translated expression. */
typedef struct {
    const data_type *type;
    span place;
    const char *name;   /* of the variable or function that it is from, for messages */
    const code *before; /* runs once, before any other of its code; or NULL */

    /* If it is stored: the first number in each space that its type has a part in. This code writes
     * nothing, so it may run again. */
    storage storage;
    const code *at[SPACE_COUNT];
    bool is_read_only;
    bool varies;    /* it depends on the state; only `translate_pure` says so */
    uint32_t birth; /* of its variable; see `translator.births` */

    const code *value; /* of an integer that is not stored; the offset of a difference */
    const code *minus; /* the clock that a difference subtracts from `at[SPACE_CLOCKS]` */
    double real;       /* of a real that is not stored; NAN if it is unknown */
    const clause *clause;
} operand;

typedef struct scope scope;

/* The names that one place in the model can see. */
typedef struct {
    const scope *scope;
    size_t count; /* of its symbols, that were declared by then */
} view;

typedef enum {
    SYMBOL_VALUE,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_TEMPLATE, /* also an instance */
    SYMBOL_LOCATION,
} symbol_kind;

typedef struct {
    symbol_kind kind;
    const name *name;
    span place;
    size_t rank;   /* in its scope */
    operand value; /* of a type, only `type`; of a location, whether the process is there */
    const declaration *syntax;
    view outside; /* what a function or template sees */
    const data_type *
        *parameter_types;  /* of a function, once it is called; `value` has its result's */
    uint64_t operations;   /* that the versions of a function have taken so far */
    bool needs_copies;     /* of what a function gets by value, as it may change the originals */
    struct family *family; /* once the system line names a template */
} symbol;

struct scope {
    view outside;
    map by_name;
    VEC(symbol *) symbols;
    bool has_references; /* to cells or clocks, as parameters of a template */
};

/* A variable that is part of the state. */
typedef struct {
    const data_type *type;
    uint32_t at[SPACE_COUNT];
} state_variable;

typedef struct {
    scope *names;
    scope *locations;
    uint32_t first_variable, end_variable; /* of `translator.variables` */
} member;

/* The processes that one name in the system line stands for, with the last parameter fastest. */
typedef struct family {
    VEC(const data_type *) parameters;
    uint32_t first, count;
} family;

/* What some code depends on and does. */
typedef struct {
    bool reads_state;
    storage writes; /* the most shared that it writes */
    span write_place;
    uint32_t oldest_read, oldest_written; /* births of locals; UINT32_MAX for none */
    bool has_reals;                       /* it tests or sets a value that Kripke does not know */
    bool jumps, asserts;
} footprint;

/* A function as translated for one kind of arguments. */
typedef struct {
    const symbol *function;
    routine routine;
    operand result; /* its type, and where it leaves a record or an array */
    footprint uses;
    const code *folded; /* what stands in for a call, or NULL */
} version;

/* Where in the model the translator is. */
typedef struct {
    scope *scope;
    version *function;  /* NULL outside one */
    const char *prefix; /* of the names of variables, such as "Train(1)."; NULL outside a process */
    uint32_t round;     /* the cell that `break` and `continue` set */
    uint32_t copies;    /* that unrolling makes of the code here */
    uint32_t depth;
    bool in_query;
    bool is_trial; /* the code will be thrown away */
    const code_local *locals;
} position_in_model;

typedef struct {
    const name *name;
    const term *value;
} redefinition;

/* A cell that will be the constant 1 if a guard, an invariant or a query tests one of the clocks.
 * Otherwise it does not matter what they count, as for the cost in a statistical model. */
typedef struct {
    interval clocks;
    uint32_t address;
} clock_watch;

typedef struct {
    arena *arena;
    diagnostics *messages;
    name_table *names;
    const model_syntax *syntax;
    network *network;
    program *program;

    position_in_model here;
    footprint uses;
    uint32_t births; /* counts the symbols so far, which tells an outer variable from an inner */
    uint64_t work, folding_work;
    uint32_t file_length; /* each byte allows one more operation, as only growth is limited */

    scope *globals;
    VEC(redefinition) redefinitions;
    VEC(double) reals;   /* by number; NAN for all but constants */
    VEC(member) members; /* by process */
    VEC(state_variable) variables;
    VEC(const family *) families;
    VEC(scalar_type *) sets;
    VEC(clock_watch) watches;
    bool is_tested[MOST_CLOCKS + 1]; /* by clock */
    VEC(symbol *) functions;
    map shared_locals; /* by declaration, an operand */
    name_table version_keys;
    VEC(version *) versions; /* by key */
    const code *before_update, *after_update;
    bool has_priorities, keeps_parameters;
    const char *gap; /* why no query can be answered, or NULL */
} translator;

static inline const code *number_code(translator *t, int64_t value)
{
    return code_constant(t->program, (cell)value);
}

/* Either may be NULL. */
static inline const code *then_code(translator *t, const code *first, const code *second)
{
    return code_sequence(t->program, first, second);
}

/* ---- scope.c ---- */

scope *scope_inside(translator *t, view outside);
view current_view(const translator *t);

/* Opens a scope, and returns the position to put back in `t->here` at its end. */
position_in_model enter_scope(translator *t);

symbol *scope_add(translator *t, scope *in, symbol_kind kind, const name *named, span place);
symbol *scope_own(const scope *in, const name *wanted);
symbol *scope_find(const translator *t, const name *wanted);

/* Refuses an unknown name. */
symbol *scope_require(translator *t, const name *wanted, span place);
_Noreturn void refuse_member(translator *t, const member *owner, const char *process_name,
                             const term *access);
void bind_value(translator *t, const declaration *declared, operand value);

/* Measures the code that is translated between the two; the first returns what the second takes. */
footprint footprint_begin(translator *t);
footprint footprint_end(translator *t, footprint outer);
void footprint_add(translator *t, footprint added);

_Noreturn void refuse_size(translator *t, span place);

/* Counts a step towards MOST_OPERATIONS. */
void spend_on(translator *t, span place);

/* The same, around each function that can call itself. `t->here.depth--` ends it. */
void descend_into(translator *t, span place);

/* ---- operand.c ---- */

operand integer_operand(const data_type *of, const code *value, span place);
operand stored_operand(translator *t, const data_type *of, storage where,
                       const uint32_t at[SPACE_COUNT], span place);
_Noreturn void refuse_operand(translator *t, const operand *found, const char *wanted);

/* A fault that is Kripke's and not the model's. */
const code *gap_code(translator *t, span place, const char *message);
uint32_t scratch_cell(translator *t, interval range);

/* Code for the same value that may run twice. What must run first is appended to `*before`. */
const code *reusable(translator *t, const code **before, const code *value);

/* The value of an integer or a scalar, or of what can stand for one. */
const code *member_of(translator *t, const operand *read);

/* The same as a number, which breaks the symmetry of a scalar. */
const code *integer_of(translator *t, const operand *read);

/* The same, ready to store in a variable of type `into`; `what` is such as "the value of". */
const code *converted(translator *t, const operand *read, const data_type *into, const char *what,
                      const char *named);

/* All that evaluating it does, without its value; or NULL. */
const code *effects_of(translator *t, const operand *evaluated);

/* `before`, then the first number in a space. */
const code *address_of(translator *t, const operand *stored, space in);

/* Makes its addresses independent of what runs after it. */
void settle_addresses(translator *t, operand *stored);

operand element_of(translator *t, operand array, const operand *index, span place);
operand field_of(translator *t, operand record, const field *selected, span place);

/* Counted from 0, in an array or a record. */
size_t part_count(const data_type *of);
operand part_of(translator *t, const operand *whole, size_t number);

/* ---- assign.c ---- */

void note_write(translator *t, const operand *target);

/* Does not ask whether the target may be written. */
const code *store_code(translator *t, operand target, operand stored);
operand translate_assignment(translator *t, const term *assignment, bool needs_value);

/* ---- expression.c ---- */

operand translate(translator *t, const term *expression);
const code *translate_integer(translator *t, const term *expression);

/* An expression whose value is not used; NULL if it does nothing, or is NULL itself. */
const code *translate_effects(translator *t, const term *expression);

/* What `spawn`, `exit`, `numOf` and a quantifier over a template come to. */
operand dynamic_gap(translator *t, span place);

/* Whether code that began at `birth` did nothing but work with doubles, so that it can go. */
bool is_only_real(const footprint *uses, uint32_t birth);

/* `condition ? then : otherwise` */
operand choose_between(translator *t, const code *condition, operand then, operand otherwise);

/* ---- operators.c ---- */

operand apply_unary(translator *t, int op, const operand *argument, span place);
operand apply_binary(translator *t, int op, const operand *left, const operand *right, span place);

/* ---- quantifier.c ---- */

/* The type that a `select`, `for` or quantifier ranges over. It may be empty. */
const data_type *binder_type(translator *t, const declaration *binder);

/* Declares it as a new scratch cell, and returns that. */
uint32_t bind_cell(translator *t, const declaration *binder, const data_type *over, interval held);

/* The same, for `counting_loop`. */
uint32_t bind_counter(translator *t, const declaration *binder, const data_type *over);
void bind_constant(translator *t, const declaration *declared, const data_type *of, cell value);

/* Runs `body` with `counter` at each value of `range`, while `goes_on`, if given, holds. */
const code *counting_loop(translator *t, uint32_t counter, interval range, const code *goes_on,
                          const code *body);
bool is_worth_unrolling(const translator *t, interval range);
operand translate_quantifier(translator *t, const term *quantified);

/* ---- reals.c ---- */

operand real_operand(double value, const code *before, span place);

/* A number of any kind as a real. */
operand real_of(translator *t, const operand *read);
const code *real_as_integer(translator *t, const operand *read);
operand real_binary(translator *t, int op, const operand *left, const operand *right, span place);

/* False if the call is not one of a built-in function. */
bool translate_builtin(translator *t, const term *call, operand *result);

/* ---- clocks.c ---- */

static inline bool is_clock_term(const operand *checked)
{
    return checked->type->kind == DATA_CLOCK || checked->type->kind == DATA_DIFFERENCE;
}

/* Any integer or clock term as a DATA_DIFFERENCE, in which a missing clock is NULL. */
operand difference_of(translator *t, const operand *read);
operand clock_binary(translator *t, int op, const operand *left, const operand *right, span place);
operand rate_equation(translator *t, const operand *rate, const operand *value, span place);
const code *reset_code(translator *t, const operand *target, const operand *value);

/* Accepts NULL. */
void note_tested(translator *t, const code *clock);

/* Gives the cells of `translator.watches` their values. */
void settle_watches(translator *t);

/* From `a - b < c` to `a - b > c`, and likewise for `<=`. */
clause mirrored_bound(translator *t, clause upper);
const clause *clause_of(translator *t, const operand *condition);
operand clause_operand(translator *t, clause made);

/* ---- guards.c ---- */

typedef enum {
    AS_GUARD,
    AS_URGENT_GUARD,
    AS_INVARIANT,
} clause_use;

/* Guards, of which one holds wherever the clause does. An invariant gives just one. */
code_vec guards_of(translator *t, const clause *condition, clause_use use);
const predicate *predicate_of(translator *t, const clause *condition);

/* Refuses an expression that changes the state. `what` is such as "a guard". */
operand translate_pure(translator *t, const term *expression, const char *what);

/* ---- constant.c ---- */

/* Runs code on the initial state, and refuses a fault. Gives `count` cells from the address that it
 * yields or, if `count` is 0, just its value. NULL if it meets a gap. */
const cell *run_now(translator *t, const code *run, uint32_t count, span place);

/* The value of code that reads only constants, if that is quick to find; or else the code. */
const code *folded_code(translator *t, const code *run);

/* Refuses an expression that depends on a variable. `what` is such as "the size of an array". */
cell translate_constant(translator *t, const term *expression, const char *what);

/* Lets code change the initial state. */
void run_at_start(translator *t, const code *run, span place);

/* ---- resolve.c ---- */

/* Refuses a count past the limit of its space. */
void require_room(translator *t, space in, int64_t wanted, span place);
const data_type *resolve_type(translator *t, const type_syntax *written);

/* With its dimensions. */
const data_type *declared_type(translator *t, const declaration *declared);

/* ---- allocate.c ---- */

/* The priority of a channel until that of `default` is known. */
#define UNRANKED INT32_MIN

/* Zero, or the value in the range that is nearest to it. */
cell default_value(interval range);

/* New cells, clocks and channels, with their default values. */
operand allocate_variable(translator *t, const data_type *of, storage where,
                          const declaration *declared);

/* ---- declare.c ---- */

/* Declares a variable or constant whose first value is known now. */
void declare_with_value(translator *t, const declaration *declared, const data_type *of,
                        const operand *value, bool is_constant);

/* A variable, type or function. Returns the code that a local variable needs, or NULL. */
const code *translate_declaration(translator *t, const declaration *declared);

/* ---- statement.c ---- */

/* NULL if it does nothing. */
const code *translate_statement(translator *t, const statement *translated);

/* One after the other, as a shallow tree. Items may be NULL. */
const code *sequence_of(translator *t, const code *const *items, size_t count);

/* ---- call.c ---- */

bool is_passed_by_reference(const declaration *parameter, const data_type *of,
                            const operand *argument);

/* What a reference parameter stands for; refuses an argument that does not fit. */
operand referred_argument(translator *t, const declaration *parameter, const data_type *of,
                          operand argument);
void require_argument_count(translator *t, const term *call, const symbol *called);
operand call_function(translator *t, symbol *function, const operand *arguments, span place);
operand translate_call(translator *t, const term *call);

/* Looks for mistakes in the functions that nothing calls. */
void check_unused_functions(translator *t);

/* ---- notes.c ---- */

/* Lets the notes from here on show a value that has just been given its name. */
void note_local(translator *t, const operand *bound);

const code *noted(translator *t, const code *plain, note_kind kind, span place);
operand noted_condition(translator *t, const operand *plain);
const char *unescape_xml(arena *arena, const char *text);

/* ---- members.c ---- */

/* Whether the term names a process, as `P` and `P(1)` do. */
bool names_process(const translator *t, const term *checked);
operand translate_process_member(translator *t, const term *access);
symbol *process_function(translator *t, const term *access);

/* ---- automaton.c, system.c, symmetry.c ---- */

/* Adds a process, whose parameters are in the current scope. */
void translate_automaton(translator *t, const declaration *template_syntax, process *made,
                         member *names);
void translate_model(translator *t);

/* Marks the sets that index the current process, if any does. */
void break_family_symmetry(translator *t);

/* Marks the set that the loop ranges over, unless the order of its rounds cannot matter. */
void check_loop_symmetry(translator *t, const statement *loop, const data_type *over);

/* Fills `network.scalar_sets` anew. */
void publish_scalar_sets(translator *t);

/* ---- query.c ---- */

/* Returns false if there is no query, but only space and comments. A lone predicate p is `A[] p` if
 * `may_be_plain`. */
bool translate_query(translator *t, xta_parser *parser, query_syntax written, bool may_be_plain,
                     query *result);
const predicate *translate_predicate(translator *t, xta_parser *parser, mapped_text *text);
