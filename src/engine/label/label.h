/* The labelling engine: CTL* and automata on a graph, under fairness. CTL takes linear time. */
#pragma once

#include "evidence/graph_check.h"
#include "logic/automaton.h"

typedef graph_setting label_setting;

typedef struct labeller labeller;

/* It remembers what it has labelled, so formulas must last as long as it is used. */
labeller *labeller_new(arena *arena, const label_setting *setting);

typedef struct {
    bool holds;
    bool is_vacuous;  /* no initial state has a fair path */
    graph_path *path; /* a counterexample, or a witness if one is wanted and a path can show any */
    const char *unknown; /* if not NULL, why there is no answer, and the rest means nothing */
} label_answer;

/* Whether it holds in every initial state that has a fair path. A path formula at the top is meant
 * for all fair paths. The path has passed `graph_path_check`. */
label_answer label_check(labeller *with, arena *results, const formula *asked, bool wants_witness);

/* Whether the automaton accepts no fair path. */
label_answer label_check_never(labeller *with, arena *results, const automaton *forbidden);

typedef struct {
    const formula *formula;
    const uint64_t *states; /* a set of bits */
} labelled_formula;

typedef VEC(labelled_formula) labelled_formulas;

/* Where each state subformula holds, operands first. The last is the whole, even if it is a path
 * formula. One with past operators is judged as if the run began in that state. It is empty where
 * `label_check` has no answer. */
labelled_formulas label_subformulas(labeller *with, arena *results, const formula *asked);
