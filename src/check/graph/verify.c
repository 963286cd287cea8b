/* The check of a graph, and its unfolding. */
#include <inttypes.h>

#include "check/docket.h"
#include "check/explain/explain.h"
#include "check/graph/form.h"
#include "check/graph/narrate.h"
#include "check/observe.h"
#include "engine/label/label.h"
#include "graph/transform.h"
#include "protocol/protocol.h"

static void settle(docket *open, labeller *with, size_t number)
{
    const graph_system *system = open->model->system;
    const requirement *meant = open->meanings[number];
    kripke_result *result = &open->results[number];
    open->current = &result->property;
    double started = clock_seconds();
    label_answer answer =
        meant->kind == REQUIRE_NEVER
            ? label_check_never(with, open->arena, meant->automaton)
            : label_check(with, open->arena, meant->formula, open->options->witnesses);
    if (!answer.unknown && answer.path && !open->options->no_traces)
        result->trace = graph_narrate(open->arena, system->graph, answer.path);
    result->reason = answer.unknown;
    result->is_vacuous = !answer.unknown && answer.is_vacuous;
    result->seconds = clock_seconds() - started;
    docket_settle(open, result,
                  answer.unknown ? VERDICT_UNKNOWN
                  : answer.holds ? VERDICT_HOLDS
                                 : VERDICT_FAILS);
}

static void warn_of_terminal_state(docket *open, labeller *with)
{
    const graph_system *system = open->model->system;
    expr_pool *exprs = system->vocabulary->exprs;
    const expr *stops = vocabulary_add(
        system->vocabulary, (proposition){.kind = PROPOSITION_DEADLOCK, .text = "deadlock"});
    const formula *goes_on = formula_atom(exprs, expr_not(exprs, stops), (span){0});
    const formula *always = formula_new(exprs, FORMULA_GLOBALLY, goes_on, NULL, (span){0});
    const graph_path *path =
        label_check(with, open->arena, formula_new(exprs, FORMULA_FORALL, always, NULL, (span){0}),
                    false)
            .path;
    if (!path)
        return;
    uint32_t last =
        path->edges.count ? system->graph->edges[vec_last(&path->edges)].target : path->start;
    diagnose(system->messages, SEVERITY_WARNING, (span){0},
             "the system can reach a terminal state, %" PRIu32 ", which no transition leaves",
             last);
    diagnose_hint(system->messages, "for a formula, it repeats for ever, with no action; "
                                    "`--property 'G !deadlock'` shows the run to it");
}

static void verify_graph(docket *open)
{
    kripke_model *model = open->model;
    const graph_system *system = model->system;
    arena *scratch = arena_open_scratch(&model->budget);
    open->unit = "states";
    if (open->options->count_states)
        model->report.states =
            arena_format(open->arena, "%zu", graph_reachable_states(scratch, system->graph).count);
    if (!system->graph->initial.count)
        diagnose(&model->messages, SEVERITY_WARNING, (span){0},
                 "the model has no initial state, so every property holds");
    label_setting setting = {.graph = system->graph, .vocabulary = system->vocabulary};
    labeller *with = open->count ? labeller_new(scratch, &setting) : NULL;
    for (size_t i = 0; i < open->count; i++)
        settle(open, with, i);
    if (with && graph_has_terminal_state(system->graph))
        warn_of_terminal_state(open, with);
    arena_close(scratch);
}

static graph_label observe(const graph_system *system, arena *arena, const observable *seen)
{
    size_t count = system->vocabulary->propositions.count;
    bool *values = arena_array(arena, bool, count);
    vocabulary_mark(system->vocabulary, seen->condition, values);
    for (size_t i = 0; i < count; i++)
        if (values[i] && system->vocabulary->propositions.items[i].kind == PROPOSITION_TAKEN)
            refuse(system->messages, (span){0}, "`%s` is about a step, and only states have labels",
                   seen->name);
    graph_label made = {seen->name, bits_new(arena, system->graph->state_count)};
    for (uint32_t state = 0; state < system->graph->state_count; state++) {
        budget_spend(arena_budget(arena), 1);
        if (graph_satisfies(system, seen->condition, state, NO_ACTION, values))
            bits_add(made.states, state);
    }
    return made;
}

static graph *unfold_graph(kripke_model *model, arena *arena, const unfold_request *request)
{
    const graph_system *system = model->system;
    graph *made = arena_copy(arena, system->graph, sizeof *made);
    made->arena = arena;
    if (request->observed_count) {
        made->labels.items = arena_array(arena, graph_label, request->observed_count);
        made->labels.count = made->labels.capacity = request->observed_count;
    }
    for (size_t i = 0; i < request->observed_count; i++)
        made->labels.items[i] = observe(system, arena, &request->observed[i]);
    index_vec reachable = graph_reachable_states(arena, made);
    if (request->most_states && reachable.count > request->most_states)
        refuse_too_many_states(model, request);
    return reachable.count == made->state_count ? made : graph_restrict(arena, made, &reachable);
}

const form GRAPH_FORM = {.engines = (const char *const[]){"explicit", NULL},
                         .verify = verify_graph,
                         .simulation = &GRAPH_SIMULATION,
                         .unfold = unfold_graph,
                         .spell_out = spell_out_graph};
