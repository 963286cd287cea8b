/* The flow of a check: faults and properties, the count of states, and warnings. */
#include "check/circuit/settle.h"
#include "check/circuit/team.h"
#include "check/circuit/unfold.h"
#include "check/circuit/worker.h"

enum {
    LEAST_SANITY_EFFORT = 2000000,
    SANITY_SHARE = 4, /* warnings may take one part in this many of the effort so far */
};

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
        if (each->asked->unsupported) {
            settle(inquiry, each, (replayed){.reason = each->asked->unsupported});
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
    brief_engines(inquiry);
    uint64_t share = decide_properties(inquiry) / SANITY_SHARE;
    if (inquiry->options->count_states &&
        !worker_try(&inquiry->lead, UNLIMITED_EFFORT, count_states, inquiry))
        diagnose(&inquiry->model->messages, SEVERITY_WARNING, (span){0},
                 "the states were not counted: %s", stop_text(STOP_MEMORY));

    uint64_t allowance = share > LEAST_SANITY_EFFORT ? share : LEAST_SANITY_EFFORT;
    examine_sanity(inquiry, inquiry->options->vacuity ? UNLIMITED_EFFORT : allowance);
}

static void verify_circuit(docket *asked)
{
    kripke_model *model = asked->model;
    const circuit_system *system = model->system;
    inquiry made = {.docket = asked,
                    .model = model,
                    .budget = &model->budget,
                    .circuit = system->circuit,
                    .options = asked->options,
                    .arena = asked->arena,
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

const form CIRCUIT_FORM = {.engines = (const char *const[]){"bdd", NULL},
                           .verify = verify_circuit,
                           .simulation = &CIRCUIT_SIMULATION,
                           .unfold = unfold_circuit};
