/* The properties of a network without clocks, as questions about its graph. Each has a vocabulary
 * of its own, so each labels a copy of the graph. */
#include <string.h>

#include "check/explain/explain.h"
#include "check/observe.h"
#include "check/untimed/untimed.h"
#include "lang/lexicon.h"
#include "lower/queries.h"

static protocol *protocol_of(docket *asked, arena *arena)
{
    const network *of = asked->model->system;
    untimed lowered = lower_untimed(arena, of, true);
    if (!lowered.obstacle && !untimed_starts_well(asked))
        lowered.obstacle = "its initial state breaks an invariant";
    if (lowered.obstacle)
        refuse(&asked->model->messages, (span){0},
               "the explicit engine cannot take this model, as %s", lowered.obstacle);
    vec_each (each, &of->variables)
        if (!each->is_meta)
            vec_push(arena, &lowered.protocol->variables,
                     (shown_cells){.name = each->name,
                                   .address = each->address,
                                   .type = each->is_boolean ? SHOWN_BOOLEAN : SHOWN_INTEGER});
    return lowered.protocol;
}

static graph *unfold(kripke_model *model, arena *arena, const unfold_request *request,
                     const protocol *of, const graph_question *asked)
{
    search_unfold_options options = labels_for_questions(arena, of, asked, 1);
    options.most_states = request->most_states;
    options.threads = request->threads;
    unfolded made = search_unfold(arena, of, &options);
    if (made.is_too_large)
        refuse_too_many_states(model, request);
    if (!made.graph)
        refuse(&model->messages, (span){0}, "the model or a property may meet a run-time error");
    return made.graph;
}

/* `E<> p` is `EF p`, and `A[] p` is `AG p`. The runs of other queries may idle, and no path does.
 */
static const formula *formula_of_query(vocabulary *words, const query *asked)
{
    if (asked->kind != QUERY_POSSIBLY && asked->kind != QUERY_INVARIANTLY)
        return NULL;
    bool is_possible = asked->kind == QUERY_POSSIBLY;
    expr_pool *exprs = words->exprs;
    formula atom = *formula_atom(exprs, lower_predicate(words, asked->p), asked->place);
    const char *operator_end = strpbrk(asked->text, ">]");
    atom.text = operator_end ? skip_spaces(operator_end + 1) : "the condition";
    const formula *path = explained_formula(exprs, is_possible ? FORMULA_FINALLY : FORMULA_GLOBALLY,
                                            arena_copy(words->arena, &atom, sizeof atom), NULL);
    return explained_formula(exprs, is_possible ? FORMULA_EXISTS : FORMULA_FORALL, path,
                             asked->text);
}

void spell_out_network(docket *asked, arena *arena, unfold_request request, spelled_out *made)
{
    const protocol *plain = protocol_of(asked, arena);
    made->drawn = unfold(asked->model, arena, &request, plain, &(graph_question){0});
    for (size_t i = 0; i < asked->count; i++) {
        const network_property *meant = asked->meanings[i];
        protocol *own = arena_copy(arena, plain, sizeof *own);
        own->vocabulary = meant->formula ? meant->vocabulary : vocabulary_new(arena);
        graph_question *question = &made->questions[i];
        question->formula = meant->formula ? meant->formula->formula
                                           : formula_of_query(own->vocabulary, &meant->query);
        question->automaton = meant->formula ? meant->formula->automaton : NULL;
        label_setting setting = {unfold(asked->model, arena, &request, own, question),
                                 own->vocabulary, .weak_fairness = asked->options->weak_fairness};
        question->setting = arena_copy(arena, &setting, sizeof setting);
    }
}
