#include "check/model.h"

#include <inttypes.h>
#include <stdlib.h>

#include "check/machine.h"

const char *kripke_version(void)
{
    return KRIPKE_VERSION;
}

kripke_model *kripke_new(void)
{
    kripke_model *model = calloc(1, sizeof *model);
    if (model) {
        model->budget.limits = &model->limits;
        model->limits.files = &model->files;
        model->report.path = "";
    }
    return model;
}

void kripke_free(kripke_model *model)
{
    if (!model)
        return;
    outlet_close(&model->checked);
    outlet_close(&model->loaded);
    free(model);
}

void kripke_set_limits(kripke_model *model, double seconds, size_t bytes)
{
    model->limits.deadline = seconds > 0 ? clock_seconds() + seconds : 0;
    model->limits.memory_limit = bytes;
    atomic_store(&model->limits.cancelled, false);
}

void kripke_cancel(kripke_model *model)
{
    atomic_store(&model->limits.cancelled, true);
}

const kripke_report *kripke_get_report(const kripke_model *model)
{
    return &model->report;
}

const kripke_property *kripke_properties(const kripke_model *model, size_t *count)
{
    *count = model->language ? model->properties.count : 0;
    return model->properties.items;
}

void outlet_close(outlet *closed)
{
    arena_close(closed->arena);
    *closed = (outlet){0};
}

kripke_diagnostics outlet_diagnostics(const outlet *read)
{
    static const kripke_diagnostic STARVATION = {
        KRIPKE_SEVERITY_ERROR, "the system has no more memory",
        .hint = "each thread reserves 1 GB of address space, which `ulimit -v` must allow"};
    if (read->is_starved)
        return (kripke_diagnostics){&STARVATION, 1};
    return (kripke_diagnostics){read->diagnostics.items, read->diagnostics.count};
}

kripke_status status_of(stop_reason reason)
{
    switch (reason) {
    case STOP_NONE:
        return KRIPKE_OK;
    case STOP_REFUSED:
        return KRIPKE_REFUSED;
    case STOP_INTERNAL:
        return KRIPKE_INTERNAL;
    default:
        return KRIPKE_STOPPED;
    }
}

const char *stop_text(stop_reason reason)
{
    switch (reason) {
    case STOP_TIME:
        return "the time limit was reached";
    case STOP_MEMORY:
        return "the memory limit was reached";
    case STOP_CANCELLED:
        return "the run was interrupted";
    default:
        return "an error ended the run";
    }
}

kripke_place public_place(span place)
{
    if (!place.source)
        return (kripke_place){0};
    position found = span_position(place);
    span line = found.whole_line;
    uint32_t begin = place.begin < line.end ? place.begin : line.end;
    uint32_t end = place.end < line.end ? place.end : line.end;
    return (kripke_place){.file = place.source->path,
                          .line = found.line,
                          .column = found.column,
                          .text = place.source->text + line.begin,
                          .length = line.end - line.begin,
                          .begin = begin - line.begin,
                          .end = (end > begin ? end : begin) - line.begin};
}

const char *placed_text(arena *arena, const char *text, span place)
{
    kripke_place found = public_place(place);
    if (!found.file)
        return text;
    return arena_format(arena, "%s, at %s:%" PRIu32 ":%" PRIu32, text, found.file, found.line,
                        found.column);
}

void model_add_property(kripke_model *model, stated_property added)
{
    added.shown.number = model->properties.count + 1;
    vec_push(model->loaded.arena, &model->properties, added.shown);
    vec_push(model->loaded.arena, &model->meanings, added.meaning);
}

void model_outgrow(kripke_model *model, const code_fault *fault)
{
    budget_require(&model->budget, model->language->outgrow, "a model outgrew a guess never made");
    size_t said = model->messages.all.count;
    model->language->outgrow(model, fault);
    model->messages.all.count = said;
}

void model_publish_messages(kripke_model *model)
{
    static const kripke_severity SEVERITIES[] = {[SEVERITY_ERROR] = KRIPKE_SEVERITY_ERROR,
                                                 [SEVERITY_WARNING] = KRIPKE_SEVERITY_WARNING,
                                                 [SEVERITY_NOTE] = KRIPKE_SEVERITY_NOTE};
    outlet *results = model->running;
    vec_reserve(results->arena, &results->diagnostics,
                results->diagnostics.count + model->messages.all.count);
    vec_each (said, &model->messages.all)
        vec_push(results->arena, &results->diagnostics,
                 (kripke_diagnostic){SEVERITIES[said->severity], said->message, said->hint,
                                     public_place(said->place), NULL});
    model->messages.all.count = 0;
}

void model_attach_trace(kripke_model *model, const kripke_trace *trace)
{
    model_publish_messages(model);
    kripke_diagnostic *latest = &vec_last(&model->running->diagnostics);
    while (latest->severity == KRIPKE_SEVERITY_NOTE)
        latest--;
    latest->trace = trace;
}

typedef struct {
    kripke_model *model;
    job_function *job;
    void *argument;
    stop_reason reason;
} call;

static void diagnose_stop(kripke_model *model, stop_reason reason)
{
    if (reason == STOP_INTERNAL) {
        diagnose(&model->messages, SEVERITY_ERROR, (span){0}, "internal error: %s",
                 model->budget.complaint);
        diagnose_hint(&model->messages, "this is a bug in Kripke; please report it with the model");
    } else if (status_of(reason) == KRIPKE_STOPPED) {
        diagnose(&model->messages, SEVERITY_WARNING, (span){0}, "stopped early: %s",
                 stop_text(reason));
    }
}

static void run_call(void *argument)
{
    call *made = argument;
    kripke_model *model = made->model;
    model->running->arena = arena_open(&model->budget);
    model->messages = (diagnostics){.arena = model->running->arena};
    made->reason = budget_run(&model->budget, UNLIMITED_EFFORT, made->job, made->argument);

    /* Saying that the memory ran out takes a little more of it. */
    model->limits.memory_limit = 0;
    diagnose_stop(model, made->reason);
    model_publish_messages(model);
}

stop_reason model_run(kripke_model *model, outlet *results, job_function *job, void *argument)
{
    outlet_close(results);
    model->running = results;
    model->budget.progress = (progress){0};
    if (!model->limits.memory_limit)
        model->limits.memory_limit = default_memory();
    size_t memory_limit = model->limits.memory_limit;
    call made = {model, job, argument, STOP_NONE};
    stop_reason failure = budget_run_deep(&model->budget, run_call, &made);
    model->limits.memory_limit = memory_limit;
    if (made.reason == STOP_CANCELLED)
        atomic_store(&model->limits.cancelled, false);
    results->is_starved = failure != STOP_NONE;
    return results->is_starved ? failure : made.reason;
}

stop_reason model_run_reported(kripke_model *model, job_function *job, void *argument)
{
    model->report = (kripke_report){.path = model->report.path};
    stop_reason reason = model_run(model, &model->checked, job, argument);
    model->report.diagnostics = outlet_diagnostics(&model->checked);
    return reason;
}
