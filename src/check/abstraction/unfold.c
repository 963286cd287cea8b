#include "check/abstraction/unfold.h"

#include <inttypes.h>
#include <string.h>

#include "check/abstraction/circuit.h"
#include "check/abstraction/protocol.h"
#include "check/circuit/settle.h"
#include "check/timed/form.h"
#include "engine/abstraction/atlas.h"
#include "graph/builder.h"
#include "lower/untimed.h"

typedef struct {
    kripke_model *model;
    arena *arena;
    const abstraction_request *wanted;
    atlas_request request;
} survey;

static abstraction *survey_circuit(survey *work)
{
    kripke_model *model = work->model;
    abstraction *made = abstract_circuit(model, work->arena, work->wanted);
    fault_search faults = find_circuit_fault(model, model->running->arena);
    if (faults.trace)
        refuse_faulty_circuit(model, made->circuit, faults.trace);
    work->request.mode = fault_mode_after(&faults);
    return made;
}

/* ---- Protocols ---- */

static _Noreturn void refuse_obstacle(kripke_model *model, const char *obstacle)
{
    refuse(&model->messages, (span){0}, "this model cannot be abstracted: %s", obstacle);
}

static const protocol *protocol_of(const survey *work)
{
    if (work->model->language->form != &TIMED_FORM)
        return work->model->system;
    untimed lowered = lower_untimed(work->arena, work->model->system, true);
    if (lowered.obstacle)
        refuse_obstacle(work->model, lowered.obstacle);
    return lowered.protocol;
}

static void add_actions(survey *work, const protocol_circuit *of)
{
    const wiring *wired = of->wiring;
    const name_table *actions = &of->protocol->actions;
    const expr **is_taken = arena_array(work->arena, const expr *, actions->by_id.count);
    for (size_t i = 0; i < wired->table->transitions.count; i++) {
        const expr **some = &is_taken[firings_action(&wired->table->transitions.items[i].firings)];
        *some = *some ? expr_binary(wired->pool, EXPR_OR, *some, wired->taken[i]) : wired->taken[i];
    }
    vec_each (each, &actions->by_id)
        if (is_taken[(*each)->id])
            vec_push(work->arena, &work->request.actions,
                     (named_condition){(*each)->text, is_taken[(*each)->id]});
}

/* Returns whether the model has outgrown a guess, and has been lowered again. */
static bool examine_hazards(const survey *work, const protocol_circuit *of,
                            const abstraction *given)
{
    static const hazard_kind KINDS[] = {HAZARD_OUTGROWN, HAZARD_ERROR, HAZARD_GAP};
    kripke_model *model = work->model;
    abstractor *engine = abstractor_new(work->arena, given, &(fault_search){0}, NULL);
    bool is_doubtful = false;
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        hazard_class wanted = {.kind = KINDS[i]};
        const hazard *met = encoding_start_hazard(of, wanted);
        const expr *where = encoding_hazards(of, wanted);
        if (!met && !expr_is(where, false)) {
            outcome found = abstractor_rule_out(engine, work->arena, where, 0).outcome;
            met = found.trace ? encoding_last_hazard(of, found.trace, wanted) : NULL;
            is_doubtful |= found.verdict == VERDICT_UNKNOWN;
        }
        if (met && met->kind == HAZARD_OUTGROWN) {
            model_outgrow(model, met->met.fault);
            return true;
        }
        if (met)
            refuse(&model->messages, met->met.fault->place, "%s: %s",
                   met->kind == HAZARD_ERROR ? "run-time error" : "the graph is not known",
                   met->met.fault->message);
    }
    if (is_doubtful)
        diagnose(&model->messages, SEVERITY_WARNING, (span){0},
                 "the abstraction cannot rule out a run-time error, and its graph lacks the steps "
                 "that would have one");
    return false;
}

/* NULL if the model has outgrown a guess. */
static abstraction *survey_protocol(survey *work)
{
    kripke_model *model = work->model;
    const protocol *of = protocol_of(work);
    named_conditions *labels = &work->request.labels;
    vec_each (each, labels)
        each->condition = protocol_condition(model, of, each->condition);
    for (size_t i = 0, count = labels->count ? 0 : of->labels.count; i < count; i++)
        vec_push(work->arena, labels,
                 (named_condition){of->labels.items[i].name, of->labels.items[i].condition});
    const expr **conditions = protocol_conditions(model, work->arena, of, work->wanted);
    const protocol_circuit *encoded = encode_protocol(work->arena, of, NULL, 0, false, false);
    if (encoded->obstacle)
        refuse_obstacle(model, encoded->obstacle);
    abstraction *made = abstract_protocol(model, encoded, work->wanted, conditions);
    if (examine_hazards(work, encoded, made))
        return NULL;
    vec_each (each, labels)
        each->condition = wired_condition(encoded, each->condition);
    add_actions(work, encoded);

    /* A terminal state repeats for ever, which a state with steps could not say for it. */
    const wiring *wired = encoded->wiring;
    abstraction_add(made, TERM_END, "terminal",
                    term_unless(wired->pool, wired->visible, wired->table->has_step));
    work->request.mode = FAULTS_IMPOSSIBLE;
    return made;
}

/* ---- The whole ---- */

static void label_terms(survey *work, const abstraction *of)
{
    vec_each (term, &of->terms) {
        bool is_wanted = term->kind == TERM_CLASS || term->kind == TERM_PREDICATE;
        vec_each (label, &work->request.labels)
            is_wanted = is_wanted && strcmp(label->name, term->name) != 0;
        if (is_wanted)
            vec_push(work->arena, &work->request.labels,
                     (named_condition){term->name, term->value});
    }
}

graph *unfold_abstraction(kripke_model *model, arena *arena, const observation *asked,
                          const kripke_abstraction *given, bool labels_terms)
{
    if (!model->language)
        refuse(&model->messages, (span){0}, "no model is loaded");
    survey work;
    const abstraction *made = NULL;
    while (!made) {
        work = (survey){model,
                        arena,
                        read_abstraction(model, arena, given),
                        {.most_states = asked->most_states ? asked->most_states : GRAPH_MAX_COUNT}};
        const observable *observed = model_read_observed(model, arena, asked);
        for (size_t i = 0; i < asked->observed_count; i++)
            vec_push(arena, &work.request.labels,
                     (named_condition){observed[i].name, observed[i].condition});
        made =
            model->language->form == &CIRCUIT_FORM ? survey_circuit(&work) : survey_protocol(&work);
    }
    vec_each (label, &work.request.labels)
        if (!label->condition ||
            circuit_reads_step(made->circuit, &model->budget, label->condition))
            refuse(&model->messages, (span){0}, "`%s` reads a step, so it cannot label a state",
                   label->name);
    if (labels_terms)
        label_terms(&work, made);
    graph *unfolded = abstract_graph(arena, made, &work.request);
    if (unfolded)
        return unfolded;
    refuse_with_hint(&model->messages, (span){0},
                     "hide or merge more, or give a higher `--max-states`",
                     "the abstraction has more than %" PRIu64 " states", work.request.most_states);
}
