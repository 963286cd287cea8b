/* The requirements of a protocol, as questions about its graph. */
#include "protocol/protocol.h"
#include "check/explain/explain.h"

static graph_question question_of(const protocol *of, const requirement *meant)
{
    if (meant->kind == REQUIRE_FORMULA)
        return (graph_question){.formula = meant->formula};
    if (meant->kind == REQUIRE_NEVER)
        return (graph_question){.automaton = meant->automaton};
    if (meant->kind != REQUIRE_INVARIANT && meant->kind != REQUIRE_RECOVERY)
        return (graph_question){0};
    expr_pool *exprs = of->vocabulary->exprs;
    proposition said = {
        .kind = PROPOSITION_CONDITION,
        .text = arena_format(of->arena, "the condition with the code %u", meant->condition->id),
        .condition = meant->condition};
    formula atom = *formula_atom(exprs, vocabulary_add(of->vocabulary, said), meant->place);
    atom.text = "the condition";
    const formula *goal = arena_copy(of->arena, &atom, sizeof atom);
    if (meant->kind == REQUIRE_RECOVERY)
        goal = explained_formula(exprs, FORMULA_EXISTS,
                                 explained_formula(exprs, FORMULA_FINALLY, goal, NULL),
                                 "EF the condition");
    const formula *always = explained_formula(exprs, FORMULA_GLOBALLY, goal, NULL);
    return (graph_question){explained_formula(exprs, FORMULA_FORALL, always,
                                              arena_format(of->arena, "AG %s", goal->text)),
                            .ignores_fairness = true};
}

search_unfold_options labels_for_questions(arena *arena, const protocol *of,
                                           const graph_question *questions, size_t count)
{
    vocabulary *words = of->vocabulary;
    bool *is_read = arena_array(arena, bool, words->propositions.count);
    for (const graph_question *each = questions; each < questions + count; each++) {
        vocabulary_mark_formula(words, each->formula, is_read);
        for (size_t i = 0; each->automaton && i < each->automaton->atoms.count; i++)
            vocabulary_mark(words, each->automaton->atoms.items[i], is_read);
    }
    return search_labels_for(arena, of, is_read);
}

void spell_out_protocol(docket *asked, arena *arena, unfold_request request, spelled_out *made)
{
    kripke_model *model = asked->model;
    const form *own = model->language->form;
    made->drawn = own->unfold(model, arena, &request);

    const protocol *of = model->system;
    vocabulary *words = of->vocabulary;
    if (model->language->outgrow)
        docket_read_again(asked);
    for (size_t i = 0; i < asked->count; i++)
        made->questions[i] = question_of(of, asked->meanings[i]);
    search_unfold_options read = labels_for_questions(arena, of, made->questions, asked->count);
    observable *observed = arena_array(arena, observable, read.label_count);
    for (size_t i = 0; i < read.label_count; i++)
        observed[i] = (observable){read.labels[i].name, .condition = read.labels[i].condition};
    request.observed = observed;
    request.observed_count = read.label_count;
    made->setting = (label_setting){own->unfold(model, arena, &request), words, of->fairness.items,
                                    of->fairness.count, asked->options->weak_fairness};
}
