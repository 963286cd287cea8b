#include "check/compare/relations.h"

static const char BLIND_TO_DIVERGENCE[] =
    "an endless run of silent steps is not seen, so AF and EG may differ, and a terminal state may "
    "be related to a silent loop; `divergence-branching` keeps those apart";
static const char ONLY_SAFETY[] =
    "there are terminal states, and one may be matched by a state that goes on, so only safety "
    "properties without X, and those with [a], are sure to carry over";

static const struct {
    relation relation;
    const char *name;
    const char *adjective; /* for a preorder, with its preposition */
    const char *preserves;
    const char *with_terminal_states, *with_silent_steps;
} RELATIONS[] = {
    [KRIPKE_BISIMULATION] = {RELATION_BISIMULATION, "bisimulation", "bisimilar",
                             "CTL*, so every formula has the same verdict in both",
                             "a terminal state is related only to terminal states", NULL},
    [KRIPKE_BRANCHING] = {RELATION_BRANCHING, "branching", "branching bisimilar",
                          "CTL without X, as far as it is made of EF, AG and E(f U g)", NULL,
                          BLIND_TO_DIVERGENCE},
    [KRIPKE_DIVERGENCE_BRANCHING] =
        {RELATION_DIVERGENCE_BRANCHING, "divergence-branching",
         "branching bisimilar with explicit divergence", "CTL* without X, on labels",
         "a terminal state is related only to states that are sure to come to one, never to a "
         "silent loop",
         NULL},
    [KRIPKE_WEAK] = {RELATION_WEAK, "weak", "weakly bisimilar",
                     "formulas made of EF, AG and steps with any silent steps around them", NULL,
                     BLIND_TO_DIVERGENCE},
    [KRIPKE_SIMULATION] = {RELATION_SIMULATION, "simulation", "simulated by",
                           "ACTL*, and so LTL: what holds in the second model holds in the first",
                           ONLY_SAFETY, NULL},
    [KRIPKE_SIMULATION_EQUIVALENCE] = {RELATION_SIMULATION_EQUIVALENCE, "simulation-equivalence",
                                       "simulation equivalent",
                                       "ACTL* and ECTL*, and so LTL, but not formulas that mix A "
                                       "and E",
                                       ONLY_SAFETY, NULL},
    [KRIPKE_READY_SIMULATION] = {RELATION_READY_SIMULATION, "ready-simulation",
                                 "ready-simulated by",
                                 "ACTL* with `enabled` and `deadlock`: what holds in the second "
                                 "model holds in the first",
                                 "a terminal state is related only to terminal states", NULL},
    [KRIPKE_TRACE_INCLUSION] = {RELATION_TRACE_INCLUSION, "trace-inclusion", "trace included in",
                                "LTL: what holds in the second model holds in the first",
                                ONLY_SAFETY, NULL},
    [KRIPKE_TRACE_EQUIVALENCE] = {RELATION_TRACE, "trace", "trace equivalent",
                                  "LTL, so every such formula has the same verdict in both",
                                  ONLY_SAFETY, NULL},
    [KRIPKE_WEAK_TRACE] = {RELATION_WEAK_TRACE, "weak-trace", "weakly trace equivalent",
                           "the safety properties of LTL without X",
                           "traces do not show where a run stops, so deadlocks may differ",
                           "traces do not show an endless run of silent steps, so liveness may "
                           "differ"},
};

const char *kripke_relation_name(kripke_relation relation)
{
    return RELATIONS[relation].name;
}

relation engine_relation(kripke_relation asked)
{
    return RELATIONS[asked].relation;
}

const char *relation_verdict(arena *arena, kripke_relation asked, bool is_related, const char *left,
                             const char *right)
{
    const char *negation = is_related ? "" : "not ", *adjective = RELATIONS[asked].adjective;
    if (relation_is_preorder(engine_relation(asked)))
        return arena_format(arena, "%s is %s%s %s", left, negation, adjective, right);
    return arena_format(arena, "%s and %s are %s%s", left, right, negation, adjective);
}

const char *relation_preserves(kripke_relation asked)
{
    return RELATIONS[asked].preserves;
}

void relation_caveats(arena *arena, kripke_relation asked, const graph *of, text_vec *notes)
{
    bool has_terminal = false;
    for (uint32_t state = 0; state < of->state_count && !has_terminal; state++)
        has_terminal = of->first_edge[state] == of->first_edge[state + 1];
    if (has_terminal && RELATIONS[asked].with_terminal_states)
        vec_push(arena, notes, RELATIONS[asked].with_terminal_states);
    lts edges = {.state_count = of->state_count, .first_edge = of->first_edge, .edges = of->edges};
    if (RELATIONS[asked].with_silent_steps && lts_has_silent_edge(&edges))
        vec_push(arena, notes, RELATIONS[asked].with_silent_steps);
    vec_push(arena, notes,
             "fairness plays no part here, so a verdict that rests on it need not carry over");
}
