#include "check/timed/settle.h"

#include <string.h>

#include "check/timed/inspect.h"
#include "check/timed/values.h"
#include "evidence/timed_course.h"
#include "evidence/timed_replay.h"
#include "evidence/timed_schedule.h"

#define NO_QUERY SIZE_MAX

static void replay_path(void *argument)
{
    trial *held = argument;
    hearing *in = held->hearing;
    arena *results = in->docket->arena;
    budget *budget = arena_budget(results);
    const kripke_check_options *options = in->docket->options;
    budget->progress = (progress){.phase = "replaying the trace"};
    if (!in->stage)
        in->stage = stage_new(results, in->network, in->queries.items, in->queries.count);
    bool needs_query = held->query != NO_QUERY && held->path->ending != ENDING_FAULT;
    const staged_query *asked = needs_query ? &in->stage->queries[held->query] : NULL;

    arena *scratch = arena_open_scratch(budget);
    timed_run run = timed_course(scratch, in->stage, asked, held->path);
    timed_schedule(scratch, in->stage, asked, &run,
                   (schedule_wishes){.is_hasty = options->trace_kind == KRIPKE_TRACE_FASTEST,
                                     .needs_divergence = options->non_zeno});
    held->fault = timed_replay(budget, in->stage, asked, &run);
    if (held->fault.site)
        held->cause = narrate_mishap(results, held->fault);
    if (held->is_shown) {
        narrator teller = narrator_new(results, in->stage);
        held->trace =
            blame_timed_trace(&teller, asked, &run, narrate_run(&teller, &run, held->is_unwanted));
    }
    arena_close(scratch);
}

static bool is_same_fault(const timed_path *first, const timed_path *second)
{
    const action_ids *actions = &first->actions;
    return first->ending == ENDING_FAULT && actions->count == second->actions.count &&
           (!actions->count || memcmp(actions->items, second->actions.items,
                                      actions->count * sizeof *actions->items) == 0);
}

static stop_reason try_path(trial *held)
{
    const trial *warned = &held->hearing->warned;
    if (warned->path && is_same_fault(held->path, warned->path)) {
        *held = *warned;
        return STOP_NONE;
    }
    budget *budget = &held->hearing->docket->model->budget;
    progress searching = budget->progress;
    stop_reason reason = budget_run(budget, UNLIMITED_EFFORT, replay_path, held);
    budget->progress = searching;
    if (reason == STOP_INTERNAL)
        budget_stop(budget, reason);
    return reason;
}

/* The search may well go on where a trace has run out of memory. */
static void pass_on(const hearing *in, stop_reason reason)
{
    if (reason != STOP_NONE && reason != STOP_MEMORY)
        budget_stop(&in->docket->model->budget, reason);
}

static bool is_existential(const query *asked)
{
    return asked->kind == QUERY_POSSIBLY || asked->kind == QUERY_POTENTIALLY_ALWAYS;
}

static bool is_about_liveness(const query *asked)
{
    return asked->kind == QUERY_POTENTIALLY_ALWAYS || asked->kind == QUERY_EVENTUALLY ||
           asked->kind == QUERY_LEADS_TO;
}

/* Whether the path is the kind of evidence that the verdict calls for. */
static bool fits(const query *asked, const timed_outcome *answer, bool non_zeno)
{
    const timed_path *path = answer->path;
    bool ends_in_error = path && (path->ending == ENDING_FAULT || path->ending == ENDING_BAD_QUERY);
    if (answer->verdict == VERDICT_UNKNOWN)
        return true;
    if (answer->verdict == VERDICT_ERROR)
        return !path || ends_in_error;
    if (answer->verdict == VERDICT_VALUE)
        return !path || path->ending == ENDING_GOAL;
    if (answer->verdict != (is_existential(asked) ? VERDICT_HOLDS : VERDICT_FAILS))
        return !path;
    if (!path || (non_zeno && path->ending == ENDING_STUCK))
        return false;
    return is_about_liveness(asked) ? ending_has_region(path->ending) : path->ending == ENDING_GOAL;
}

void settle_outcome(void *context, size_t number, const timed_outcome *answer)
{
    hearing *in = context;
    docket *open = in->docket;
    const kripke_check_options *options = open->options;
    const query *asked = &in->queries.items[number];
    budget_require(&open->model->budget, fits(asked, answer, options->non_zeno),
                   "an engine gave a path that does not fit its verdict");
    in->answered_count++;
    double began = clock_seconds();
    bool is_unwanted = answer->verdict == VERDICT_FAILS || answer->verdict == VERDICT_ERROR;
    bool wants_witness = options->witnesses || options->trace_kind != KRIPKE_TRACE_DEFAULT;
    trial held = {.hearing = in,
                  .query = number,
                  .path = answer->verdict == VERDICT_UNKNOWN ? NULL : answer->path,
                  .is_shown = !options->no_traces && (is_unwanted || wants_witness),
                  .is_unwanted = is_unwanted};
    bool is_replayed = held.path && (!options->no_traces || answer->verdict == VERDICT_ERROR);
    stop_reason reason = is_replayed ? try_path(&held) : STOP_NONE;

    kripke_result *result = &open->results[in->places.items[number]];
    if (held.cause)
        result->reason = placed_text(open->arena, held.cause, held.fault.site->place);
    else if (answer->verdict == VERDICT_UNKNOWN)
        result->reason = answer->reason;
    else if (answer->verdict == VERDICT_ERROR)
        result->reason = "a run-time error stands in the way";
    else if (reason != STOP_NONE && held.is_shown)
        result->reason = stop_text(reason);
    if (answer->verdict == VERDICT_VALUE)
        tell_values(open->arena, asked, answer->intervals, result);
    result->trace = held.trace;
    result->seconds = answer->seconds + clock_seconds() - began;
    docket_settle(open, result, answer->verdict);
    pass_on(in, reason);
}

void settle_fault(void *context, const timed_path *path)
{
    hearing *in = context;
    diagnostics *messages = &in->docket->model->messages;
    budget_require(&in->docket->model->budget, path->ending == ENDING_FAULT,
                   "the path to a run-time error ends in something else");
    trial held = {.hearing = in,
                  .query = NO_QUERY,
                  .path = path,
                  .is_shown = !in->docket->options->no_traces};
    stop_reason reason = try_path(&held);
    if (!held.cause)
        diagnose(messages, SEVERITY_WARNING, (span){0}, "a run meets a run-time error");
    else
        diagnose(messages, SEVERITY_WARNING, held.fault.site->place, "run-time error: %s",
                 held.cause);
    if (reason == STOP_NONE)
        in->warned = held;
    docket_announce(in->docket, held.trace);
    pass_on(in, reason);
}
