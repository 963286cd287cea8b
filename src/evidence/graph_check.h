/* The check of a path against its graph and its formula. What fails it is an internal error. */
#pragma once

#include "evidence/graph_path.h"
#include "logic/automaton.h"

typedef struct {
    const graph *graph; /* it has a label for each PROPOSITION_CONDITION that is read */
    const vocabulary *vocabulary;
    const fairness *fairness;
    size_t fairness_count;

    /* An actor that from some point on can always move does so infinitely often. */
    bool weak_fairness;
} graph_setting;

/* How a path bears out a verdict. One path cannot show what holds on all, so nested quantifiers are
 * taken on trust. Positions go on counting while a path stays in a state with no edges. */
typedef struct {
    VEC(claim) trusted; /* the values of quantified subformulas */
    VEC(claim) shown;   /* path formulas that have this value on this path, from `first` on */
} graph_argument;

/* That the path starts in an initial state and follows edges, that its loop closes and is fair,
 * that its claims about conditions are true, and that it shows what the argument says. */
void graph_path_check(budget *budget, const graph_setting *setting, const graph_path *path,
                      const graph_argument *argument);

/* Likewise, but that the automaton accepts it. */
void graph_path_check_accepted(budget *budget, const graph_setting *setting, const graph_path *path,
                               const automaton *by);

/* The states where a PROPOSITION_CONDITION holds. */
const uint64_t *graph_setting_label(budget *budget, const graph_setting *setting,
                                    const proposition *of);
