#include "check/explain/explain.h"

#include <inttypes.h>
#include <string.h>

#include "check/picture/draw.h"
#include "check/telling.h"

enum {
    LONGEST_NAME = 24
};

typedef struct {
    docket *docket;
    arena *scratch;
    spelled_out spelled;
    uint64_t most_states;
    labeller *labellers[2]; /* by whether fairness is ignored */
    kripke_graph_state *states;
    bool has_numbers;
} explainer;

/* The subformulas of one property. */
typedef struct {
    explainer *by;
    const vocabulary *words;
    labeller *labeller;
    map is_about_paths;
    name_table texts;
    VEC(kripke_subformula) rows;
} table;

const formula *explained_formula(expr_pool *exprs, formula_op op, const formula *operand,
                                 const char *text)
{
    formula made = *formula_new(exprs, op, operand, NULL, (span){0});
    made.text = text;
    return arena_copy(exprs->arena, &made, sizeof made);
}

static void name_states(explainer *e)
{
    const graph *of = e->spelled.drawn;
    arena *arena = e->docket->arena;
    name_table seen = {.arena = e->scratch};
    e->states = arena_array(arena, kripke_graph_state, of->state_count);
    for (uint32_t state = 0; state < of->state_count; state++) {
        const char *text = of->describe ? of->describe(of, arena, state) : "";
        size_t length = strlen(text);
        e->has_numbers |= !length || length > LONGEST_NAME || strchr(text, ' ') ||
                          name_intern(&seen, text, length)->id != state;
        e->states[state] = (kripke_graph_state){text, length ? text : NULL, false};
    }
    for (uint32_t state = 0; e->has_numbers && state < of->state_count; state++)
        e->states[state].name = arena_format(arena, "%" PRIu32, state);
    vec_each (state, &of->initial)
        e->states[*state].is_initial = true;
}

/* ---- Subformulas ---- */

/* NULL if the formula is beyond the labeller. */
static const uint64_t *states_of(const table *in, const formula *asked)
{
    labelled_formulas found = label_subformulas(in->labeller, in->by->scratch, asked);
    return found.count ? vec_last(&found).states : NULL;
}

static kripke_state_list list_of(const explainer *e, const uint64_t *set)
{
    VEC(size_t) listed = {0};
    for (uint32_t state = 0; set && state < e->spelled.drawn->state_count; state++)
        if (bits_has(set, state))
            vec_push(e->docket->arena, &listed, state);
    return (kripke_state_list){listed.items, listed.count};
}

static void add_row(table *to, const formula *shown, bool is_about_paths)
{
    const explainer *e = to->by;
    const char *text = narrate_formula(e->docket->arena, shown);
    if (!text || name_find(&to->texts, text, strlen(text)))
        return;
    const uint64_t *states = states_of(to, shown), *possible = NULL;
    if (is_about_paths)
        possible = states_of(to, explained_formula(to->words->exprs, FORMULA_EXISTS, shown, NULL));
    if (!states || (is_about_paths && !possible))
        return;
    text = arena_format(e->docket->arena, "%s", name_intern(&to->texts, text, strlen(text))->text);
    vec_push(e->docket->arena, &to->rows,
             (kripke_subformula){text, is_about_paths, list_of(e, states), list_of(e, possible)});
}

/* Returns whether it is about paths. A quantifier's operand would only repeat the quantifier's row,
 * and no state settles what depends on the past. */
static bool add_rows(table *to, const formula *shown, const formula *parent)
{
    if (!shown)
        return false;
    arena *scratch = to->by->scratch;
    const map_value *known = map_find(&to->is_about_paths, (uintptr_t)shown);
    if (known)
        return known->number;
    bool is_about_paths = formula_is_future(shown) || formula_is_past(shown);
    is_about_paths |=
        shown->op == FORMULA_ATOM && vocabulary_reads_step(to->words, shown->condition);
    is_about_paths |= add_rows(to, shown->left, shown);
    is_about_paths |= add_rows(to, shown->right, shown);
    is_about_paths &= !formula_is_quantifier(shown);
    map_insert(scratch, &to->is_about_paths, (uintptr_t)shown)->number = is_about_paths;
    if (!parent || (!(is_about_paths && formula_is_quantifier(parent)) &&
                    !formula_traits_of(arena_budget(scratch), shown).has_past))
        add_row(to, shown, is_about_paths);
    return is_about_paths;
}

/* ---- Properties ---- */

static labeller *labeller_for(explainer *e, const graph_question *asked)
{
    if (asked->setting)
        return labeller_new(e->scratch, asked->setting);
    label_setting *setting = arena_copy(e->scratch, &e->spelled.setting, sizeof *setting);
    if (asked->ignores_fairness) {
        setting->fairness_count = 0;
        setting->weak_fairness = false;
    }
    labeller **own = &e->labellers[asked->ignores_fairness];
    return *own = *own ? *own : labeller_new(e->scratch, setting);
}

static void add_counterexample(const explainer *e, const graph_path *path, kripke_explanation *to)
{
    size_t length = path->edges.count;
    size_t *states = arena_array(e->docket->arena, size_t, length + 1);
    states[0] = path->start;
    for (size_t i = 0; i < length; i++)
        states[i + 1] = e->spelled.drawn->edges[path->edges.items[i]].target;
    to->counterexample = (kripke_state_list){states, path->loop < length ? length : length + 1};
    to->loop = path->loop == NO_LOOP ? KRIPKE_NO_LOOP : path->loop;
}

typedef struct {
    kripke_explanation *explanation;
    picture picture;
    bool fails;
} explained;

static const char *caption_of(const explainer *e, size_t place, const explained *made)
{
    const kripke_property *shown = &e->docket->results[place].property;
    const graph_path *path = made->picture.path;
    bool is_automaton = e->spelled.questions[place].automaton;
    const char *run = !path                   ? ""
                      : path->loop == NO_LOOP ? "\nbold: the counterexample"
                      : path->loop == path->edges.count
                          ? "\nbold: the counterexample, which stays in its last state"
                          : "\nbold: the counterexample; dashed: its loop";
    const char *legend = !made->picture.filled ? ""
                         : list_of(e, made->picture.filled).count
                             ? "\ngreen: the states that satisfy it"
                             : "\nno state satisfies it";
    return arena_format(e->scratch, "%s %s%s%s",
                        is_automaton && shown->name ? shown->name : shown->text,
                        made->fails ? "fails" : "holds", legend, run);
}

static explained explain(explainer *e, size_t place)
{
    const graph_question *asked = &e->spelled.questions[place];
    if (!asked->formula && !asked->automaton)
        return (explained){0};
    const label_setting *setting = asked->setting ? asked->setting : &e->spelled.setting;
    table rows = {e, setting->vocabulary, labeller_for(e, asked), .texts.arena = e->scratch};
    label_answer answer = asked->formula
                              ? label_check(rows.labeller, e->scratch, asked->formula, false)
                              : label_check_never(rows.labeller, e->scratch, asked->automaton);
    if (answer.unknown)
        return (explained){0};
    add_rows(&rows, asked->formula, NULL);
    kripke_explanation *told = arena_new(e->docket->arena, kripke_explanation);
    *told = (kripke_explanation){e->states, e->spelled.drawn->state_count, rows.rows.items,
                                 rows.rows.count, .loop = KRIPKE_NO_LOOP};
    if (answer.path)
        add_counterexample(e, answer.path, told);
    explained made = {told,
                      {.graph = e->spelled.drawn,
                       .most_states = e->most_states,
                       .filled = asked->formula ? states_of(&rows, asked->formula) : NULL,
                       .path = answer.path,
                       .has_numbers = e->has_numbers,
                       .hides_actions = e->spelled.hides_actions},
                      !answer.holds};
    made.picture.caption = caption_of(e, place, &made);
    return made;
}

static void draw(const explainer *e, const explained *all)
{
    docket *asked = e->docket;
    const explained *chosen = NULL;
    for (const explained *each = all; each < all + asked->count; each++)
        if (each->explanation && (!chosen || (each->fails && !chosen->fails)))
            chosen = each;
    for (const explained *each = all; each < all + asked->count; each++)
        if (each->explanation && (each == chosen || asked->options->draws_each))
            each->explanation->picture = picture_draw(asked->arena, &asked->model->messages,
                                                      &each->picture, asked->options->picture);
}

static void run_explainer(void *argument)
{
    explainer *e = argument;
    docket *asked = e->docket;
    const form *own = asked->model->language->form;
    e->scratch = arena_open_scratch(&asked->model->budget);
    e->spelled.questions = arena_array(e->scratch, graph_question, asked->count);
    own->spell_out(
        asked, e->scratch,
        (unfold_request){.most_states = e->most_states,
                         .threads = 1,
                         .limit_hint = "try a smaller instance, or a higher `--max-states`"},
        &e->spelled);
    name_states(e);
    explained *all = arena_array(e->scratch, explained, asked->count);
    for (size_t i = 0; i < asked->count; i++) {
        all[i] = explain(e, i);
        asked->results[i].explanation = all[i].explanation;
    }
    if (asked->options->picture)
        draw(e, all);
    arena_close(e->scratch);
}

/* What was an error is only a warning, since the check goes on. */
static void soften_refusal(kripke_model *model, size_t published, const char *lack)
{
    outlet *results = model->running;
    model_publish_messages(model);
    for (size_t i = published; i < results->diagnostics.count; i++) {
        kripke_diagnostic *said = &results->diagnostics.items[i];
        if (said->severity != KRIPKE_SEVERITY_ERROR)
            continue;
        said->severity = KRIPKE_SEVERITY_WARNING;
        said->message = arena_format(results->arena, "there is no %s: %s", lack, said->message);
        said->trace = NULL;
    }
}

void explain_properties(docket *asked)
{
    kripke_model *model = asked->model;
    if (asked->options->picture == KRIPKE_GRAPH_AUT || asked->options->picture == KRIPKE_GRAPH_KS)
        refuse(&model->messages, (span){0}, "a picture is drawn as DOT or SVG");
    uint64_t most_states = asked->options->most_explained_states;
    explainer e = {asked, .most_states = most_states ? most_states : KRIPKE_FEW_STATES};
    size_t published = model->running->diagnostics.count;
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, run_explainer, &e);
    if (reason != STOP_NONE && reason != STOP_REFUSED)
        budget_stop(&model->budget, reason);
    if (reason == STOP_NONE)
        return;
    soften_refusal(model, published, e.states ? "picture" : "explanation");
    if (model->language->outgrow)
        docket_read_again(asked);
}
