/* The labelling engine: CTL* and automata on a graph, under fairness. CTL takes linear time. */
#pragma once

#include "evidence/graph_path.h"
#include "logic/automaton.h"

typedef struct {
    const graph *graph; /* it has a label for each PROPOSITION_CONDITION that is read */
    const vocabulary *vocabulary;
    const fairness *fairness;
    size_t fairness_count;
    bool weak_fairness; /* an actor that from some point on can always move does so infinitely often
                         */
} label_setting;

typedef struct labeller labeller;

labeller *labeller_new(arena *arena, const label_setting *setting);

typedef struct {
    bool holds;
    bool is_vacuous;  /* no initial state has a fair path */
    graph_path *path; /* a counterexample, or a witness if one is wanted and a path can show any */
} label_answer;

/* Whether it holds in every initial state that has a fair path. A path formula at the top is meant
 * for all fair paths. */
label_answer label_check(labeller *with, arena *results, const formula *asked, bool wants_witness);

/* Whether the automaton accepts no fair path. */
label_answer label_check_never(labeller *with, arena *results, const automaton *forbidden);
