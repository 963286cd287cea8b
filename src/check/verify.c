/* The flow of a check: faults, then the properties in turns, the count of states, and warnings. */
#include "check/inquiry.h"
#include "check/settle.h"

/* About 30 million effort is a second. */
enum {
    FIRST_TURN_EFFORT = 60000000,
    TURN_GROWTH = 4,
    LEAST_SANITY_EFFORT = 3000000,
    SANITY_SHARE = 4, /* warnings may take one part in this many of the effort so far */
};

static fault_search start_engine(inquiry *inquiry)
{
    symbolic_options options = {.no_reductions = inquiry->options->no_reductions,
                                .order = inquiry->model->order};
    property *supported = arena_array(inquiry->arena, property, inquiry->task_count);
    for (size_t i = 0; i < inquiry->task_count; i++)
        if (!inquiry->properties[i].unsupported)
            supported[options.property_count++] = inquiry->properties[i];
    options.properties = supported;

    inquiry->engine_arena = arena_open(inquiry->budget);
    symbolic_engine *engine = symbolic_new(inquiry->engine_arena, inquiry->circuit,
                                           arena_copy(inquiry->arena, &options, sizeof options));
    fault_search search = symbolic_find_fault(engine, inquiry->arena);
    inquiry->engine = engine;
    return search;
}

stop_reason inquiry_try(inquiry *inquiry, uint64_t allowance, job_function *job, void *argument)
{
    if (!inquiry->engine)
        start_engine(inquiry);
    stop_reason reason = budget_run(inquiry->budget, allowance, job, argument);
    if (reason == STOP_MEMORY) {
        /* The next job gets a fresh engine, and with it all the memory. */
        arena_close(inquiry->engine_arena);
        inquiry->engine_arena = NULL;
        inquiry->engine = NULL;
    } else if (reason != STOP_NONE && reason != STOP_ALLOWANCE) {
        budget_stop(inquiry->budget, reason);
    }
    return reason;
}

static void ask_engine(void *argument)
{
    task *asking = argument;
    const inquiry *inquiry = asking->inquiry;
    trace_wishes wishes = {.counterexample = !inquiry->options->no_traces,
                           .witness = !inquiry->options->no_traces && inquiry->options->witnesses};
    symbolic_check(inquiry->engine, asking->asked, wishes, inquiry->arena, &asking->outcome);
}

static void settle_task(void *argument)
{
    settle(argument);
}

static void take_turn(inquiry *inquiry, task *turn, uint64_t allowance)
{
    inquiry->current = turn;
    inquiry->turn_started = clock_seconds();
    stop_reason reason = inquiry_try(inquiry, allowance, ask_engine, turn);
    turn->result->seconds += clock_seconds() - inquiry->turn_started;
    inquiry->current = NULL;
    if (reason == STOP_NONE)
        reason = inquiry_try(inquiry, UNLIMITED_EFFORT, settle_task, turn);
    if (reason == STOP_MEMORY)
        settle_unfinished(turn, stop_text(reason));
}

/* Allowances grow from round to round, so that one hard property does not starve the rest. */
static void decide_properties(inquiry *inquiry)
{
    uint64_t allowance = FIRST_TURN_EFFORT;
    while (inquiry->settled_count < inquiry->task_count) {
        for (size_t i = 0; i < inquiry->task_count; i++) {
            bool is_last = inquiry->settled_count + 1 == inquiry->task_count;
            if (!inquiry->tasks[i].is_settled)
                take_turn(inquiry, &inquiry->tasks[i], is_last ? UNLIMITED_EFFORT : allowance);
        }
        allowance *= TURN_GROWTH;
    }
}

static void count_states(void *argument)
{
    inquiry *asking = argument;
    asking->model->report.states = symbolic_count_states(asking->engine, asking->arena);
}

void verify(inquiry *inquiry)
{
    uint64_t effort_before = inquiry->budget->effort;
    settle_faults(inquiry, start_engine(inquiry));
    for (size_t i = 0; i < inquiry->task_count; i++)
        if (inquiry->properties[i].unsupported)
            settle_unfinished(&inquiry->tasks[i], inquiry->properties[i].unsupported);
    decide_properties(inquiry);

    if (inquiry->options->count_states &&
        inquiry_try(inquiry, UNLIMITED_EFFORT, count_states, inquiry) != STOP_NONE)
        diagnose(&inquiry->model->messages, SEVERITY_WARNING, (span){0},
                 "the states were not counted: %s", stop_text(STOP_MEMORY));

    uint64_t share = (inquiry->budget->effort - effort_before) / SANITY_SHARE;
    uint64_t allowance = share > LEAST_SANITY_EFFORT ? share : LEAST_SANITY_EFFORT;
    examine_sanity(inquiry, inquiry->options->vacuity ? UNLIMITED_EFFORT : allowance);
}
