/* The properties of a circuit, as questions about its graph. Each condition becomes a proposition:
 * a label if it reads only the state, and otherwise the actions of the steps that satisfy it. */
#include "check/circuit/unfold.h"
#include "check/explain/explain.h"

typedef struct {
    arena *arena;
    const circuit *circuit;
    vocabulary *words;
    VEC(observable) observed;
    step_conditions on_steps;
    index_vec step_propositions; /* by condition on steps */
    map formulas;
} speller;

static const expr *spell_condition(speller *s, const expr *condition)
{
    bool reads_step = circuit_reads_step(s->circuit, arena_budget(s->arena), condition);
    proposition said = {.kind = reads_step ? PROPOSITION_TAKEN : PROPOSITION_CONDITION,
                        .text = arena_format(s->arena, "condition %u", condition->id)};
    uint32_t number = (uint32_t)s->words->propositions.count;
    const expr *spelled = vocabulary_add(s->words, said);
    if (s->words->propositions.count > number && reads_step) {
        vec_push(s->arena, &s->on_steps, condition);
        vec_push(s->arena, &s->step_propositions, number);
    } else if (s->words->propositions.count > number) {
        vec_push(s->arena, &s->observed, (observable){.name = said.text, .condition = condition});
    }
    return spelled;
}

static const formula *spell_formula(speller *s, const formula *original)
{
    const map_value *known = original ? map_find(&s->formulas, (uintptr_t)original) : NULL;
    if (!original || known)
        return known ? known->constant : NULL;
    formula copy = *original;
    if (original->condition) {
        copy = *formula_atom(s->words->exprs, spell_condition(s, original->condition), copy.place);
        copy.text = original->text;
    } else {
        copy.left = spell_formula(s, original->left);
        copy.right = spell_formula(s, original->right);
    }
    const formula *made = arena_copy(s->arena, &copy, sizeof copy);
    map_insert(s->arena, &s->formulas, (uintptr_t)original)->constant = made;
    return made;
}

static graph_question question_of(speller *s, const property *meant, const expr *deadlock)
{
    if (meant->unsupported || meant->goal || meant->automaton)
        return (graph_question){0};
    const formula *spelled = spell_formula(s, meant->formula);
    if (meant->logic != LOGIC_INVARIANT)
        return (graph_question){.formula = spelled};
    expr_pool *exprs = s->words->exprs;
    if (circuit_reads_step(s->circuit, arena_budget(s->arena), meant->formula->condition)) {
        formula on_steps = *spelled;
        on_steps.condition = expr_binary(exprs, EXPR_OR, deadlock, spelled->condition);
        spelled = arena_copy(s->arena, &on_steps, sizeof on_steps);
    }
    const formula *always = explained_formula(exprs, FORMULA_GLOBALLY, spelled, NULL);
    return (graph_question){explained_formula(exprs, FORMULA_FORALL, always,
                                              arena_format(s->arena, "AG (%s)", meant->text)),
                            .ignores_fairness = true};
}

void spell_out_circuit(docket *asked, arena *arena, unfold_request request, spelled_out *made)
{
    const circuit *of = ((const circuit_system *)asked->model->system)->circuit;
    speller s = {arena, of, .words = vocabulary_new(arena)};
    const expr *deadlock =
        vocabulary_add(s.words, (proposition){.kind = PROPOSITION_DEADLOCK, .text = "deadlock"});
    for (size_t i = 0; i < asked->count; i++)
        made->questions[i] = question_of(&s, asked->meanings[i], deadlock);

    /* A path of a circuit does not stop at a dead end. */
    VEC(fairness) assumed = {0};
    vec_push(arena, &assumed, (fairness){.response = expr_not(s.words->exprs, deadlock)});
    vec_each (each, &of->fairness) {
        const expr *premise = each->premise ? spell_condition(&s, each->premise) : NULL;
        vec_push(arena, &assumed,
                 (fairness){premise, spell_condition(&s, each->response), each->place});
    }

    request.observed = s.observed.items;
    request.observed_count = s.observed.count;
    graph *whole = unfold_circuit_steps(asked->model, arena, &request, &s.on_steps);
    for (size_t i = 0; i < s.on_steps.count; i++) {
        proposition *said = &s.words->propositions.items[s.step_propositions.items[i]];
        vec_each (action, &whole->actions.by_id)
            if ((*action)->id != SILENT_ACTION && (*action)->text[i] == '1')
                vec_push(arena, &said->actions, (*action)->id);
    }
    graph *drawn = arena_copy(arena, whole, sizeof *whole);
    drawn->labels.count = 0;
    made->drawn = drawn;
    made->hides_actions = true;
    made->setting = (label_setting){whole, s.words, assumed.items, assumed.count, false};
}
