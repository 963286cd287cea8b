/* `kripke_compare`. */
#include <inttypes.h>
#include <string.h>

#include "check/compare/formula.h"
#include "check/compare/hiding.h"
#include "check/compare/side.h"
#include "graph/transform.h"

typedef struct {
    kripke_model *left, *right;
    const kripke_relation_options *options;
    kripke_comparison *shown;
    const graph *left_graph, *right_graph;

    arena *arena;
    diagnostics *messages;
    text_vec notes;
    const char *verdicts[2]; /* for a no and a yes, made while there is still memory */
    comparison found;
} hearing;

static void unfold_right(void *argument)
{
    hearing *held = argument;
    held->right_graph = side_unfold(held->right, held->options, held->options->observed_right);
}

/* A label that a side lacks is false there, unless it was asked for and so was meant to be shared.
 */
static void check_labels(const hearing *held, const graph *own, const graph *other,
                         const char *other_path, bool were_observed)
{
    vec_each (label, &own->labels) {
        if (graph_find_label(other, label->name))
            continue;
        diagnose(held->messages, were_observed ? SEVERITY_ERROR : SEVERITY_WARNING, (span){0},
                 "`%s` has no label `%s`%s", other_path, label->name,
                 were_observed ? "" : ", so it counts as false there");
        diagnose_hint(held->messages, "`--observe`, `--observe-left` and `--observe-right` choose "
                                      "the labels of both models");
        if (were_observed)
            refuse_diagnosed(held->messages);
    }
}

/* A Kripke structure says nothing of actions, and two languages name them in their own ways. */
static bool *hide_by_default(hearing *held, const graph *both)
{
    const language *left = held->left->language, *right = held->right->language;
    if (left->form == &GRAPH_FORM && right->form == &GRAPH_FORM)
        return NULL;
    action_census actions = count_actions(held->arena, held->left_graph, held->right_graph);
    bool has_actions = actions.left || actions.right;
    if (!both->labels.count && !has_actions)
        refuse_with_hint(
            held->messages, (span){0}, "name the conditions that matter with `--observe`",
            "the models have no labels and no actions, so nothing could tell them apart");
    if (!both->labels.count || !has_actions || actions.shared ||
        (actions.left && actions.right && left == right))
        return NULL;
    vec_push(held->arena, &held->notes,
             "the models share no action, so only their labels are compared; `--keep '*'` compares "
             "actions too");
    return hide_all(held->arena, &both->actions);
}

static kripke_texts describe_states(arena *arena, const graph *in, const index_vec *states)
{
    const char **texts = arena_array(arena, const char *, states->count);
    for (size_t i = 0; i < states->count; i++) {
        budget_spend(arena_budget(arena), 1);
        texts[i] = in->describe ? in->describe(in, arena, states->items[i])
                                : arena_format(arena, "%" PRIu32, states->items[i]);
    }
    return (kripke_texts){texts, states->count};
}

static void list_pairings(hearing *held)
{
    size_t count = held->found.links.count;
    kripke_pairing *pairings = arena_array(held->arena, kripke_pairing, count);
    for (size_t i = 0; i < count; i++) {
        const state_link *link = &held->found.links.items[i];
        pairings[i] = (kripke_pairing){
            describe_states(held->arena, held->left_graph, &link->left),
            describe_states(held->arena, held->right_graph, &link->right), link->is_reversed};
    }
    held->shown->pairings = pairings;
    held->shown->pairing_count = count;
    if (held->options->lists_pairs && held->options->relation >= KRIPKE_TRACE_INCLUSION)
        vec_push(held->arena, &held->notes, "traces relate no pairs of states, so none are listed");
}

/* Each text is the name of its label, or else `NAME=CONDITION`. */
static void find_conditions(arena *arena, const graph *both, kripke_texts observed,
                            const char **conditions)
{
    for (size_t i = 0; i < observed.count; i++) {
        const char *text = observed.items[i];
        const graph_label *label = graph_find_label(both, text);
        if (!label) {
            size_t length = strcspn(text, "=");
            label = graph_find_label(both, arena_string(arena, text, length));
            text += length + 1;
        }
        conditions[label - both->labels.items] = text;
    }
}

static const char *formula_for_side(const hearing *held, graph_system *about, const bool *is_hidden,
                                    kripke_texts own_observed)
{
    const char **conditions = arena_array(held->arena, const char *, about->graph->labels.count);
    find_conditions(held->arena, about->graph, held->options->observed, conditions);
    find_conditions(held->arena, about->graph, own_observed, conditions);
    return formula_text(held->arena, about, is_hidden, conditions, held->found.formula);
}

/* The models do not know the names of what is observed. */
static void note_own_terms(hearing *held, graph_system *about, const bool *is_hidden)
{
    const char *texts[] = {formula_for_side(held, about, is_hidden, held->options->observed_left),
                           formula_for_side(held, about, is_hidden, held->options->observed_right)};
    const char *sides[] = {held->shown->left_path, held->shown->right_path};
    bool is_shared = strcmp(texts[0], texts[1]) == 0;
    for (size_t i = 0; i < (is_shared ? 1 : 2); i++)
        if (strcmp(texts[i], held->shown->formula) != 0)
            vec_push(held->arena, &held->notes,
                     arena_format(held->arena, "for `kripke check` on %s, that is: %s",
                                  is_shared ? "either model" : sides[i], texts[i]));
}

static void explain(hearing *held, const graph *both, const bool *is_hidden)
{
    if (!held->found.formula) {
        held->shown->reason = "they differ only so deep down that no formula short enough to check "
                              "was found";
        return;
    }
    graph_system about = {both, vocabulary_new(held->arena), held->messages};
    const char *text = formula_text(held->arena, &about, is_hidden, NULL, held->found.formula);
    formula_confirm(&about, text, held->left_graph->state_count, held->found.holds_on_left);
    held->shown->formula = text;
    held->shown->holds_on_left = held->found.holds_on_left;
    note_own_terms(held, &about, is_hidden);
}

static void unfold_sides(hearing *held)
{
    const kripke_relation_options *options = held->options;
    if (held->right == held->left)
        unfold_right(held);
    else
        side_repeat(&held->left->checked, &held->right->checked);
    if (!held->right_graph)
        return;
    held->left_graph = side_unfold(held->left, options, options->observed_left);
    held->shown->left_size = size_of_graph(held->left_graph);
    held->shown->right_size = size_of_graph(held->right_graph);
    side_note_origin(held->arena, held->left, held->left_graph, &held->notes);
    side_note_origin(held->arena, held->right, held->right_graph, &held->notes);
    check_labels(held, held->left_graph, held->right_graph, held->shown->right_path,
                 options->observed_left.count);
    check_labels(held, held->right_graph, held->left_graph, held->shown->left_path,
                 options->observed_right.count);
}

static void run_comparison(void *argument)
{
    hearing *held = argument;
    const kripke_relation_options *options = held->options;
    kripke_comparison *shown = held->shown;
    arena *arena = held->arena = held->left->checked.arena;
    held->messages = &held->left->messages;
    unfold_sides(held);
    if (!held->left_graph)
        return;

    const graph *both = graph_join(arena, held->left_graph, held->right_graph);
    const bool *is_hidden = choose_hidden(arena, &both->actions, options, held->messages);
    is_hidden = is_hidden ? is_hidden : hide_by_default(held, both);
    const graph *seen = is_hidden ? graph_hide(arena, both, is_hidden) : both;
    for (int is_related = 0; is_related < 2; is_related++)
        held->verdicts[is_related] = relation_verdict(arena, options->relation, is_related,
                                                      shown->left_path, shown->right_path);
    equivalence_compare(arena, seen, held->left_graph->state_count, side_request(options),
                        &held->found);
    if (held->found.is_related) {
        relation_caveats(arena, options->relation, seen, &held->notes);
        list_pairings(held);
    } else {
        explain(held, both, is_hidden);
    }
}

/* What the other model holds counts against the memory limit too. */
static stop_reason run_beside(kripke_model *model, kripke_model *other, job_function *job,
                              hearing *held)
{
    size_t taken = other == model ? 0 : atomic_load(&other->limits.memory_used);
    atomic_fetch_add(&model->limits.memory_used, taken);
    stop_reason reason = side_run(model, job, held);
    atomic_fetch_sub(&model->limits.memory_used, taken);
    return reason;
}

kripke_status kripke_compare(kripke_model *left, kripke_model *right,
                             const kripke_relation_options *options, kripke_comparison *found)
{
    static const kripke_relation_options DEFAULTS = {0};
    double started = clock_seconds();
    hearing held = {left, right, options ? options : &DEFAULTS, found, .left_graph = NULL};
    *found = (kripke_comparison){.left_path = left->report.path,
                                 .right_path = right->report.path,
                                 .relation = held.options->relation};
    stop_reason right_stop =
        right == left ? STOP_NONE : run_beside(right, left, unfold_right, &held);
    stop_reason reason = run_beside(left, right, run_comparison, &held);
    reason = right_stop != STOP_NONE ? right_stop : reason;

    found->diagnostics = left->report.diagnostics;
    found->seconds = clock_seconds() - started;
    found->is_decided = held.found.is_decided && reason != STOP_INTERNAL;
    if (found->is_decided) {
        found->is_related = held.found.is_related;
        found->verdict = held.verdicts[found->is_related];
        found->preserves = relation_preserves(found->relation);
        found->notes = texts_of(&held.notes);
    }
    if (status_of(reason) == KRIPKE_STOPPED)
        found->reason = stop_text(reason);
    return status_of(reason);
}
