/* The statements about a system: properties, fairness and initial conditions. */
#include "lang/ks/translate.h"
#include "lang/temporal.h"

requirement ks_formula_requirement(ks_model *model, const ks_scope *scope, ks_formula written)
{
    const formula *read = ks_translate_formula(model, scope, written);
    return (requirement){.kind = REQUIRE_FORMULA,
                         .formula = read,
                         .text = ks_formula_text(model, scope, written),
                         .logic = temporal_logic_name(arena_budget(model->arena), read),
                         .place = span_join(written.first->place, written.end[-1].place)};
}

const expr *ks_action_condition(ks_model *model, const ks_scope *scope, const ks_terms *actions,
                                proposition_kind kind)
{
    const name_table *known = &model->protocol->actions;
    proposition made = {.kind = kind};
    text_buffer text = {0};
    text_append(model->arena, &text, "actions", strlen("actions"));
    ks_patterns patterns = ks_translate_patterns(model, scope, actions);
    vec_each (pattern, &patterns) {
        index_vec matches = ks_matching_actions(model, pattern);
        spelling_guess guess = {.typed = pattern->text};
        for (size_t i = 0; !matches.count && i < known->by_id.count; i++)
            spelling_consider(&guess, known->by_id.items[i]->text);
        if (!matches.count)
            ks_refuse_guessing(model, pattern->place, "the system has no action `%s`", &guess,
                               "an action that is hidden or renamed loses its name");
        vec_each (action, &matches)
            vec_push(model->arena, &made.actions, *action);
        const char *listed = arena_format(model->arena, " \"%s\"", pattern->text);
        text_append(model->arena, &text, listed, strlen(listed));
    }
    made.text = text.items;
    return vocabulary_add(model->protocol->vocabulary, made);
}

static void add_fairness(ks_model *model, ks_statement_kind kind, const expr *premise,
                         const expr *response, span place)
{
    expr_pool *exprs = model->protocol->vocabulary->exprs;
    if (kind == KS_FAIR_WEAK)
        response = expr_binary(exprs, EXPR_OR, expr_not(exprs, premise), response);
    vec_push(model->arena, &model->protocol->fairness,
             (fairness){kind == KS_FAIR_STRONG ? premise : NULL, response, place});
}

/* The condition c of `outer inner c`, such as `G F c`; or NULL. */
static const expr *condition_under(const formula *of, formula_op outer, formula_op inner)
{
    return of->op == outer && of->left->op == inner ? of->left->left->condition : NULL;
}

static void add_fair_formula(ks_model *model, const formula *assumed, span place)
{
    if (assumed->op == FORMULA_AND) {
        add_fair_formula(model, assumed->left, place);
        add_fair_formula(model, assumed->right, place);
        return;
    }
    bool has_premise = assumed->op == FORMULA_IMPLIES;
    const expr *response =
        condition_under(has_premise ? assumed->right : assumed, FORMULA_GLOBALLY, FORMULA_FINALLY);
    const expr *often = NULL, *lastingly = NULL;
    if (has_premise) {
        often = condition_under(assumed->left, FORMULA_GLOBALLY, FORMULA_FINALLY);
        lastingly = condition_under(assumed->left, FORMULA_FINALLY, FORMULA_GLOBALLY);
    }
    if (!response || (has_premise && !often && !lastingly))
        refuse_with_hint(model->messages, assumed->place,
                         "write `G F q`, `G F p -> G F q` or `F G p -> G F q`; for an action, "
                         "`fair unconditional a`, `fair strong a` or `fair weak a`",
                         "this does not have the form of a fairness assumption");
    add_fairness(model,
                 often       ? KS_FAIR_STRONG
                 : lastingly ? KS_FAIR_WEAK
                             : KS_FAIR_UNCONDITIONAL,
                 often ? often : lastingly, response, place);
}

static bool names_actions(const ks_statement *fair)
{
    for (const token *at = fair->formula.first; at != fair->formula.end; at++)
        if (at->kind == K_AT)
            return true;
    return fair->kind != KS_FAIR_FORMULA;
}

/* The fairness of a part is assumed of the whole. */
static void translate_fairness(ks_model *model, const ks_remark *remark)
{
    const ks_statement *fair = remark->statement;
    const ks_scope *scope = &remark->scope;
    if (names_actions(fair) &&
        model->components.items[scope->first].relabellings > remark->relabellings)
        refuse_with_hint(model->messages, fair->place,
                         "state the fairness after the whole system, with the actions that "
                         "it has",
                         "this is about the actions of a part, which are then hidden or renamed");
    if (fair->kind == KS_FAIR_FORMULA) {
        add_fair_formula(model, ks_translate_formula(model, scope, fair->formula), fair->place);
        return;
    }
    const expr *enabled = ks_action_condition(model, scope, &fair->list, PROPOSITION_ENABLED);
    add_fairness(model, fair->kind, enabled,
                 ks_action_condition(model, scope, &fair->list, PROPOSITION_TAKEN), fair->place);
}

/* Within a loop, a name gets the counter as its index. */
static const char *property_name(ks_model *model, const ks_binding *locals, const ks_term *subject)
{
    if (!locals || locals == model->whole.locals || locals->place.source)
        return subject->name->text;
    return arena_format(model->arena, "%s[%s]", property_name(model, locals->outer, subject),
                        ks_value_text(model->arena, locals->value.type, locals->value.code->low));
}

static void translate_property(ks_model *model, const ks_remark *remark)
{
    const ks_statement *stated = remark->statement;
    requirement made = {.kind = REQUIRE_NEVER, .logic = "automaton"};
    if (stated->kind == KS_CHECK) {
        made = ks_formula_requirement(model, &remark->scope, stated->formula);
    } else {
        made.automaton = ks_translate_automaton(model, &remark->scope, stated);
        made.text = stated->kind == KS_NEVER_FINITE ? "no run has a bad prefix" : "no run is bad";
        made.place = stated->subject->place;
    }
    if (stated->subject)
        made.name = property_name(model, remark->scope.locals, stated->subject);
    vec_push(model->arena, &model->protocol->requirements, made);
}

void ks_translate_remark(ks_model *model, const ks_remark *remark)
{
    ks_statement_kind kind = remark->statement->kind;
    if (kind == KS_INITIALLY)
        vec_push(model->arena, &model->initial_conditions,
                 ks_condition(model, &remark->scope, remark->statement->value));
    else if (kind >= KS_MERGE && kind <= KS_HIDE)
        ks_translate_abstracting(model, remark);
    else if (kind >= KS_FAIR_FORMULA && kind <= KS_FAIR_WEAK)
        translate_fairness(model, remark);
    else if (!remark->owner || remark->owner == model->chosen)
        translate_property(model, remark);
}
