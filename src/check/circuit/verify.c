/* The flow of a check: faults and properties, the count of states, and warnings. */
#include <string.h>

#include "check/abstraction/circuit.h"
#include "check/circuit/export.h"
#include "check/circuit/handover.h"
#include "check/circuit/rival.h"
#include "check/circuit/settle.h"
#include "check/circuit/team.h"
#include "check/circuit/unfold.h"
#include "check/circuit/worker.h"
#include "check/explain/explain.h"

enum {
    LEAST_SANITY_EFFORT = 2000000,
    SANITY_SHARE = 4, /* warnings may take one part in this many of the effort so far */
};

/* Gate-level designs often have counterexamples far too deep for a bounded search. */
static shortening shortening_for(const kripke_check_options *options, const circuit_system *system)
{
    if (options->no_traces || options->trace_kind == KRIPKE_TRACE_SOME)
        return SHORTEN_NEVER;
    if (options->trace_kind != KRIPKE_TRACE_DEFAULT)
        return SHORTEN_ALWAYS;
    return system->design ? SHORTEN_IF_CHEAP : SHORTEN_ALL_BUT_LASSOS;
}

static void choose_engines(inquiry *inquiry)
{
    const kripke_check_options *options = inquiry->options;
    const circuit_system *system = inquiry->model->system;
    const char *name = options->engine ? options->engine : "auto";
    unsigned methods = strcmp(name, "auto") == 0 ? ALL_METHODS : 0;
    for (unsigned method = 1; method < ALL_METHODS; method *= 2)
        methods |= strcmp(name, method_name(method)) == 0 ? method : 0;
    if (options->has_bound && methods != METHOD_BMC && methods != METHOD_INDUCTION)
        refuse(&inquiry->model->messages, (span){0},
               "`--bound` needs `--engine bmc` or `--engine kind`");
    if (options->certificates && !(methods & (METHOD_INDUCTION | COMPLETE_METHODS)))
        refuse(&inquiry->model->messages, (span){0}, "the engine `%s` gives no certificates", name);
    if (options->assumes_no_dead_ends && methods == METHOD_BMC) {
        circuit *trusted = arena_copy(inquiry->arena, inquiry->circuit, sizeof *trusted);
        trusted->is_taken_as_total = true;
        inquiry->circuit = trusted;
    }
    inquiry->uses_bdds = !methods || methods == ALL_METHODS;
    inquiry->favours_sat = system->design || options->certificates;
    inquiry->sat_options =
        (pursuit_options){.methods = methods,
                          .most_steps = options->has_bound ? options->bound : UINT64_MAX,
                          .no_reductions = options->no_reductions,
                          .is_gate_level = system->design,
                          .wants_witness_circuit = options->certificates,
                          .shortening = shortening_for(options, system)};
}

/* Says which side takes it. Returns why none does, or NULL. */
static const char *assign_task(inquiry *inquiry, task *assigned)
{
    const property *asked = assigned->asked;
    unsigned methods = inquiry->sat_options.methods;
    assigned->suits_sat = methods && prover_takes(inquiry->budget, asked);
    assigned->is_left_to_sat = !inquiry->uses_bdds;
    if (assigned->suits_sat && inquiry->options->certificates) {
        arena *scratch = arena_open_scratch(inquiry->budget);
        assigned->is_left_to_sat |= prover_sees_invariant(scratch, inquiry->circuit, asked);
        arena_close(scratch);
    }
    if (assigned->is_left_to_sat)
        assigned->result->engine = method_name(methods);
    if (asked->unsupported || assigned->suits_sat || inquiry->uses_bdds)
        return asked->unsupported;
    return "this engine takes invariants, LTL, and the CTL that says the same; `--engine bdd` "
           "takes all";
}

/* Settles the properties that no engine can take, and tells the engines of the others. */
static void brief_engines(inquiry *inquiry)
{
    property *supported = arena_array(inquiry->arena, property, inquiry->task_count);
    const circuit_system *system = inquiry->model->system;
    symbolic_options *options = &inquiry->engine_options;
    *options = (symbolic_options){.no_reductions = inquiry->options->no_reductions,
                                  .order = system->order,
                                  .properties = supported};
    for (task *each = inquiry->tasks; each < inquiry->tasks + inquiry->task_count; each++) {
        const char *obstacle = assign_task(inquiry, each);
        if (obstacle) {
            settle(inquiry, each, (replayed){.reason = obstacle});
        } else {
            supported[options->property_count] = *each->asked;
            each->asked = &supported[options->property_count++];
        }
    }
}

static void count_states(void *argument)
{
    inquiry *asking = argument;
    asking->model->report.states = symbolic_count_states(asking->lead.engine, asking->arena);
}

static void verify(void *argument)
{
    inquiry *inquiry = argument;
    choose_engines(inquiry);
    brief_engines(inquiry);
    take_over_engine(inquiry);
    uint64_t share = decide_properties(inquiry) / SANITY_SHARE;
    if (inquiry->options->count_states &&
        !worker_try(&inquiry->lead, UNLIMITED_EFFORT, count_states, inquiry))
        diagnose(&inquiry->model->messages, SEVERITY_WARNING, (span){0},
                 "the states were not counted: %s", stop_text(STOP_MEMORY));

    uint64_t allowance = share > LEAST_SANITY_EFFORT ? share : LEAST_SANITY_EFFORT;
    /* The constraints of AIGER are assumptions, which are meant to end runs. */
    const circuit_system *system = inquiry->model->system;
    if (!system->design || inquiry->options->vacuity)
        examine_sanity(inquiry, inquiry->options->vacuity ? UNLIMITED_EFFORT : allowance);
    leave_engine(inquiry);
}

static void verify_circuit(docket *asked)
{
    if (asked->abstraction) {
        verify_circuit_abstractly(asked);
        return;
    }
    kripke_model *model = asked->model;
    const circuit_system *system = model->system;
    inquiry made = {.docket = asked,
                    .model = model,
                    .budget = &model->budget,
                    .circuit = system->circuit,
                    .options = asked->options,
                    .arena = asked->arena,
                    .threads = docket_threads(asked),
                    .tasks = arena_array(asked->arena, task, asked->count),
                    .results = asked->results,
                    .task_count = asked->count};
    made.lead = (worker){.inquiry = &made, .budget = made.budget, .results = made.arena};
    for (size_t i = 0; i < asked->count; i++)
        made.tasks[i] = (task){.asked = asked->meanings[i], .result = &asked->results[i]};

    stop_reason reason = budget_run(made.budget, UNLIMITED_EFFORT, verify, &made);
    worker_drop_engine(&made.lead);
    for (size_t i = 0; reason != STOP_REFUSED && i < made.task_count; i++)
        if (!made.tasks[i].is_settled)
            settle_stopped(&made, &made.tasks[i], reason);
    if (reason != STOP_NONE)
        budget_stop(made.budget, reason);
}

stated_property state_property(const property *meant)
{
    return (stated_property){{.name = meant->name,
                              .instance = meant->instance,
                              .text = meant->text,
                              .kind = meant->kind,
                              .place = public_place(meant->place)},
                             meant};
}

const form CIRCUIT_FORM = {.engines =
                               (const char *const[]){"bdd", "bmc", "kind", "ic3", "cegar", NULL},
                           .verify = verify_circuit,
                           .simulation = &CIRCUIT_SIMULATION,
                           .unfold = unfold_circuit,
                           .spell_out = spell_out_circuit,
                           .export_circuit = export_circuit};
