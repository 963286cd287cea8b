/* CTL by labelling, under fairness.
 *
 * A label is right in the reachable states that have a fair path; no others count. */
#pragma once

#include "circuit/tense.h"
#include "engine/symbolic/system.h"

/* Formulas share their parts, so a search through one goes only so deep. */
enum {
    LOOK_AHEAD = 12
};

typedef struct {
    arena *arena;
    symbolic_system *system;
    map places; /* in `labels`, by formula */
    bdd_vec *labels;
    tense_survey *tenses; /* NULL where all formulas are in CTL */
} ctl_labeller;

ctl_labeller *ctl_labeller_new(arena *arena, symbolic_system *system);

/* The states in which `read` has `value`, alive as long as the labeller. Computes the reachable
 * states first if that pays. */
bdd label(ctl_labeller *labels, const formula *read, bool value);

/* The same with what is known of the reachable states, for use within a job. */
bdd label_now(ctl_labeller *labels, const formula *read, bool value);

/* Says where a formula that has no label yet holds. */
void label_as(ctl_labeller *labels, const formula *read, bdd states);

/* The states with a fair path, in the same way. */
bdd label_fair_states(ctl_labeller *labels);

/* Every temporal operator, read as E[hold U goal] or as the negation of A[hold U goal], which are
 * both a matter of finding one path. */
typedef struct {
    bool is_next;
    bool is_universal;
    const formula *hold; /* NULL for true */
    const formula *goal;
    bool operand_value; /* the value that `hold` and `goal` are to have */
    bool path_value;    /* the value of the whole formula where that path exists */
    formula_bounds bounds;
} path_question;

/* `read` is a quantifier over a temporal operator. */
path_question path_question_of(const formula *read);

/* The path waits in `wait` until it is in `done`, which is fair. If the question is universal it
 * may also wait for ever. */
typedef struct {
    bdd hold, wait, done;
} path_sets;

path_sets path_sets_of(ctl_labeller *labels, const path_question *asked);

/* For bounds, the states from which the path exists with ever more steps to go, up to the first
 * that no more steps change: in `late` past the lower bound, and in `early` before it. */
typedef struct {
    bdd_vec *late, *early;
} bounded_layers;

bounded_layers bounded_layers_of(ctl_labeller *labels, arena *arena, const path_question *asked);
