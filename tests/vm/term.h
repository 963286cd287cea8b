/* Random code, kept beside the plain trees that it was built from, and a naive evaluator of those.
 * The trees are never folded, so they judge the constructors too. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>

#include "base/random.h"
#include "network/survey.h"
#include "vm/vm.h"

#include <cmocka.h>

enum {
    MOST_PARAMETERS = 3
};

typedef enum {
    TERM_NOT = CODE_EMIT + 1,
    TERM_AND,
    TERM_OR,
} term_op;

typedef struct term {
    int op;       /* a `code_op` or a `term_op` */
    uint32_t tag; /* where the place of its fault begins */
    cell number;  /* a constant, a count of cells, or a kind of effect */
    interval allowed;
    const struct term *parts[MOST_PARAMETERS];
    const struct callee *callee;
    const code *built;
} term;

typedef struct callee {
    routine routine;
    const term *body;
} callee;

/* Cells of one kind and range. */
typedef struct {
    cell first, count;
    cell_info info;
} array;

typedef struct {
    arena *arena;
    random_source random;
    program *program;
    VEC(array) arrays;
    VEC(const callee *) callees;
    uint32_t tags;
    bool is_tame;     /* small numbers, so that few runs fault */
    bool is_guarding; /* no state cell is written */
    bool is_in_routine;
} generator;

uint32_t below(generator *maker, uint32_t bound);
cell random_in(generator *maker, interval range);

array add_array(generator *maker, cell_kind kind, cell count, interval range);

/* Adds arrays of every kind, and routines. */
void populate(generator *maker);

/* Gives each cell a value that it may hold. */
void scatter(generator *maker, cell *memory);

term *make_number(generator *maker, cell value);
term *make_term(generator *maker, term made);
term *make_pair(generator *maker, int op, const term *first, const term *second);
term *make_load(generator *maker, cell address);
term *make_store(generator *maker, cell address, const term *value); /* with a check */
term *make_check(generator *maker, const term *value, interval allowed);

const term *random_value(generator *maker, int depth);
const term *random_condition(generator *maker, int depth);
const term *random_statement(generator *maker, int depth);

typedef struct {
    arena *arena;
    cell *memory;
    bool *is_written; /* by address, or NULL */
    VEC(effect) effects;
    uint32_t fault; /* a tag, or 0 */
    cell offender;
    bool is_returning;
    cell returned;
    uint64_t writes, returns;
} naive_run;

/* Fails the test where a term does what the bounds or flags of its code rule out. */
cell naive_evaluate(naive_run *run, const term *evaluated);

/* Fails the test unless the claims cover the effects of the run, and the certain ones are met. */
void expect_foreseen(const naive_run *run, possible_effect_vec claims);

/* Runs `game` for each seed below `seeds`, or below $KRIPKE_SEEDS. */
void for_each_seed(uint64_t seeds, void (*game)(generator *maker));

/* Runs `game` once, and says what stopped it. */
stop_reason play(uint64_t seed, uint64_t allowance, void (*game)(generator *maker));
