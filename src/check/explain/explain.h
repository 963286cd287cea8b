/* `--explain`: where each subformula holds, found by labelling the whole graph of a small model. */
#pragma once

#include "check/docket.h"
#include "engine/label/label.h"
#include "engine/search/search.h"

/* A property, as one about a graph. With neither a formula nor an automaton it is not explained. */
typedef struct {
    const formula *formula;
    const automaton *automaton;
    bool ignores_fairness;
    const label_setting *setting; /* if it has a vocabulary, and so labels, of its own */
} graph_question;

/* A model and its properties, whatever its form. */
struct spelled_out {
    label_setting setting;
    const graph *drawn;        /* the same states and edges, with the labels for people */
    bool hides_actions;        /* they are not the model's own */
    graph_question *questions; /* by place in the docket; the caller makes room */
};

/* Each is a form's `spell_out`. */
void spell_out_protocol(docket *asked, arena *arena, unfold_request request, spelled_out *made);
void spell_out_graph(docket *asked, arena *arena, unfold_request request, spelled_out *made);
void spell_out_circuit(docket *asked, arena *arena, unfold_request request, spelled_out *made);
void spell_out_network(docket *asked, arena *arena, unfold_request request, spelled_out *made);

/* As labels, the conditions of a protocol that these questions or its fairness read. */
search_unfold_options labels_for_questions(arena *arena, const protocol *of,
                                           const graph_question *questions, size_t count);

/* An operator around a formula that the user did not write, with this text. */
const formula *explained_formula(expr_pool *exprs, formula_op op, const formula *operand,
                                 const char *text);

/* Gives the results their explanations, before they are settled. If the model has too many states,
 * or no graph, it warns instead. */
void explain_properties(docket *asked);
