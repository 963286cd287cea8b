/* The flow of a check: faults and properties, the count of states, and warnings. */
#include "check/settle.h"
#include "check/team.h"
#include "check/worker.h"

enum {
    LEAST_SANITY_EFFORT = 2000000,
    SANITY_SHARE = 4, /* warnings may take one part in this many of the effort so far */
};

/* Settles the properties that no engine can take, and tells the engines of the others. */
static void brief_engines(inquiry *inquiry)
{
    property *supported = arena_array(inquiry->arena, property, inquiry->task_count);
    symbolic_options *options = &inquiry->engine_options;
    *options = (symbolic_options){.no_reductions = inquiry->options->no_reductions,
                                  .order = inquiry->model->order,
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

void verify(inquiry *inquiry)
{
    brief_engines(inquiry);
    uint64_t share = decide_properties(inquiry) / SANITY_SHARE;
    if (inquiry->options->count_states &&
        !worker_try(&inquiry->lead, UNLIMITED_EFFORT, count_states, inquiry))
        diagnose(&inquiry->model->messages, SEVERITY_WARNING, (span){0},
                 "the states were not counted: %s", stop_text(STOP_MEMORY));

    uint64_t allowance = share > LEAST_SANITY_EFFORT ? share : LEAST_SANITY_EFFORT;
    examine_sanity(inquiry, inquiry->options->vacuity ? UNLIMITED_EFFORT : allowance);
}
