#include "check/settle.h"

#include <inttypes.h>

#include "check/narrate.h"
#include "evidence/replay.h"

enum {
    MOST_FAULT_WARNINGS = 3
};

static _Noreturn void refuse_fault(inquiry *inquiry, trace *run)
{
    referee *judge = referee_new(inquiry->arena, inquiry->circuit);
    ruling fault = replay_fault(judge, run);
    const kripke_trace *told =
        narrate_trace(inquiry->arena, judge, run, (definition_list){0}, true);
    diagnose_fault(&inquiry->model->messages, inquiry->circuit, &fault);
    model_attach_trace(inquiry->model, told);
    refuse_diagnosed(&inquiry->model->messages);
}

void settle_faults(inquiry *inquiry, fault_search search)
{
    if (search.trace)
        refuse_fault(inquiry, search.trace);

    /* The instances of a module share their places. */
    diagnostics *messages = &inquiry->model->messages;
    map seen = {0};
    vec_each (place, &search.possible) {
        uint64_t key = (uintptr_t)place->source + place->begin;
        if (!map_insert(inquiry->arena, &seen, key)->number++ && seen.count <= MOST_FAULT_WARNINGS)
            diagnose(messages, SEVERITY_WARNING, *place,
                     "the declared types allow a run-time error here, but no run reaches it");
    }
    if (seen.count > MOST_FAULT_WARNINGS)
        diagnose_hint(messages, "the same goes for %zu more", seen.count - MOST_FAULT_WARNINGS);
}

static const char *steps_text(task *task)
{
    int64_t steps = task->outcome.steps;
    if (steps < 0)
        return steps == STEPS_INFINITE ? "infinity" : "undefined";
    snprintf(task->value_text, sizeof task->value_text, "%" PRId64, steps);
    return task->value_text;
}

static void report(task *task)
{
    static const kripke_verdict VERDICTS[] = {[VERDICT_UNKNOWN] = KRIPKE_UNKNOWN,
                                              [VERDICT_HOLDS] = KRIPKE_HOLDS,
                                              [VERDICT_FAILS] = KRIPKE_FAILS,
                                              [VERDICT_ERROR] = KRIPKE_ERROR,
                                              [VERDICT_VALUE] = KRIPKE_VALUE};
    kripke_result *result = task->result;
    result->verdict = VERDICTS[task->outcome.verdict];
    if (result->verdict == KRIPKE_VALUE)
        result->value = steps_text(task);
    if (result->verdict == KRIPKE_ERROR && !result->reason)
        result->reason = "a run-time error happens in the property";
    task->is_settled = true;
    task->inquiry->settled_count++;
    const kripke_check_options *options = task->inquiry->options;
    if (options->on_result)
        options->on_result(result, options->context);
}

static const char *fault_text(arena *arena, const fault_site *site)
{
    kripke_place place = public_place(site->place);
    if (!place.file)
        return site->message;
    return arena_format(arena, "%s, at %s:%" PRIu32 ":%" PRIu32, site->message, place.file,
                        place.line, place.column);
}

static void replay_and_narrate(task *task)
{
    inquiry *inquiry = task->inquiry;
    arena *scratch = arena_open_scratch(inquiry->budget);
    referee *judge = referee_new(scratch, inquiry->circuit);
    inquiry->budget->progress = (progress){.phase = "replaying the trace"};
    const fault_site *site = replay_outcome(judge, task->asked, &task->outcome);
    if (site)
        task->result->reason = fault_text(inquiry->arena, site);
    if (!inquiry->options->no_traces) {
        definition_list shown = definitions_near(inquiry->arena, inquiry->circuit, task->asked);
        task->result->trace =
            narrate_trace(inquiry->arena, judge, task->outcome.trace, shown, false);
    }
    arena_close(scratch);
}

void settle(task *task)
{
    const outcome *answer = &task->outcome;
    bool owes_trace = answer->verdict == VERDICT_FAILS && !task->inquiry->options->no_traces;
    budget_require(task->inquiry->budget, answer->verdict != VERDICT_UNKNOWN,
                   "an engine ended without a verdict");
    budget_require(task->inquiry->budget, answer->trace || !owes_trace,
                   "an engine gave no counterexample");
    if (answer->trace)
        replay_and_narrate(task);
    report(task);
}

void settle_unfinished(task *task, const char *reason)
{
    if (task->outcome.verdict == VERDICT_UNKNOWN || task->outcome.verdict == VERDICT_FAILS)
        task->result->reason = reason;
    report(task);
}
