/* The atomic propositions that formulas about a protocol or a graph are made of.
 *
 * Proposition n is the boolean variable n of `exprs`, so a formula's conditions are ordinary
 * expressions. A position of a path is a state together with the step that leaves it. A state that
 * no step leaves repeats for ever, and no action is taken there. */
#pragma once

#include "expr/code.h"
#include "logic/formula.h"

/* Actions are numbered by a table of their names, in which the silent one comes first. */
#define SILENT_ACTION 0
#define SILENT_ACTION_NAME "tau"

typedef enum {
    PROPOSITION_CONDITION, /* on the state: `condition`, or on a graph the label named `text` */
    PROPOSITION_TAKEN,     /* the step has one of `actions` */
    PROPOSITION_ENABLED,   /* some step from the state has one of `actions` */
    PROPOSITION_DEADLOCK,  /* no step leaves the state */
} proposition_kind;

typedef struct {
    proposition_kind kind;
    const char *text;
    const code *condition; /* it writes only scratch cells */
    index_vec actions;
} proposition;

typedef struct {
    arena *arena;
    expr_pool *exprs;
    VEC(proposition) propositions;
    name_table keys;
} vocabulary;

vocabulary *vocabulary_new(arena *arena);

/* The same kind and text give the same variable, so a text must have one meaning. */
const expr *vocabulary_add(vocabulary *to, proposition added);

/* `values` has one for each proposition that the condition reads. */
bool vocabulary_evaluate(const expr *condition, const bool *values);

/* Whether it asks which action is taken, so that no state settles it. */
bool vocabulary_reads_step(const vocabulary *of, const expr *condition);

/* These set `is_read` for each proposition that occurs. */
void vocabulary_mark(const vocabulary *of, const expr *condition, bool *is_read);
void vocabulary_mark_formula(const vocabulary *of, const formula *marked, bool *is_read);
