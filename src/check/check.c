/* `kripke_check`: chooses the properties, shows progress, and completes the report however the
 * check ends. */
#include <stdlib.h>
#include <string.h>

#include "check/load.h"
#include "check/settle.h"
#include "check/worker.h"

static const double PROGRESS_SECONDS = 0.1;

typedef struct {
    const char *name;
    const char *reported; /* as results name it */
    void (*verify)(inquiry *inquiry);
} engine_entry;

static const engine_entry ENGINES[] = {
    {"auto", "bdd", verify},
    {"bdd", "bdd", verify},
};

const char *kripke_verdict_name(kripke_verdict verdict)
{
    static const char *const NAMES[] = {[KRIPKE_UNKNOWN] = "unknown",
                                        [KRIPKE_HOLDS] = "holds",
                                        [KRIPKE_FAILS] = "fails",
                                        [KRIPKE_ERROR] = "error",
                                        [KRIPKE_VALUE] = "value"};
    return NAMES[verdict];
}

static const engine_entry *choose_engine(diagnostics *messages, const char *name)
{
    const char *names = "";
    for (size_t i = 0; i < sizeof ENGINES / sizeof *ENGINES; i++) {
        if (!name || strcmp(name, ENGINES[i].name) == 0)
            return &ENGINES[i];
        names = arena_format(messages->arena, "%s%s%s", names, i ? ", " : "", ENGINES[i].name);
    }
    diagnose(messages, SEVERITY_ERROR, (span){0}, "there is no engine `%s` for this model", name);
    diagnose_hint(messages, "`--engine` takes one of: %s", names);
    refuse_diagnosed(messages);
}

/* The index of the model's property with this name or number. */
static size_t find_property(kripke_model *model, const char *wanted)
{
    size_t count = model->circuit->properties.count;
    size_t number = strspn(wanted, "0123456789") == strlen(wanted) ? strtoull(wanted, NULL, 10) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = model->properties[i].name;
        if (number == i + 1 || (name && strcmp(name, wanted) == 0))
            return i;
    }
    diagnose(&model->messages, SEVERITY_ERROR, (span){0}, "the model has no property `%s`", wanted);
    if (count)
        diagnose_hint(&model->messages, "give a property's name, or a number from 1 to %zu", count);
    refuse_diagnosed(&model->messages);
}

static property read_property(kripke_model *model, const char *text)
{
    /* The front end may keep places in the text for as long as the model lives. */
    const source *copy =
        copy_or_refuse(model->loaded.arena, "<property>", text, strlen(text), &model->messages);
    return model->language->read_property(model, copy);
}

static void choose_tasks(inquiry *inquiry, const engine_entry *engine)
{
    const kripke_check_options *options = inquiry->options;
    size_t own = inquiry->circuit->properties.count, most = own + options->property_count;
    bool *is_named = arena_array(inquiry->arena, bool, own);
    for (size_t i = 0; i < options->only_count; i++)
        is_named[find_property(inquiry->model, options->only[i])] = true;

    property *properties = arena_array(inquiry->arena, property, most);
    inquiry->tasks = arena_array(inquiry->arena, task, most);
    inquiry->results = arena_array(inquiry->arena, kripke_result, most);
    for (size_t i = 0; i < most; i++) {
        if (i < own && !is_named[i] && (options->only_count || options->property_count))
            continue;
        size_t at = inquiry->task_count;
        properties[at] = i < own ? inquiry->circuit->properties.items[i]
                                 : read_property(inquiry->model, options->properties[i - own]);
        inquiry->results[at] = (kripke_result){.property = public_property(&properties[at], i + 1),
                                               .engine = engine->reported};
        inquiry->tasks[at] = (task){.asked = &properties[at], .result = &inquiry->results[at]};
        inquiry->task_count++;
    }
}

static void show_progress(budget *budget, void *argument)
{
    inquiry *shown = argument;
    double now = clock_seconds();
    if (now - shown->progress_shown < PROGRESS_SECONDS)
        return;
    shown->progress_shown = now;
    pthread_mutex_lock(&shown->lock);
    const task *current = shown->lead.current;
    kripke_progress progress = {.phase =
                                    budget->progress.phase ? budget->progress.phase : "preparing",
                                .property = current ? &current->result->property : NULL,
                                .decided = shown->settled_count,
                                .failed = shown->failed_count,
                                .total = shown->task_count,
                                .depth = budget->progress.depth,
                                .nodes = budget->progress.nodes,
                                .bytes = atomic_load(&budget->limits->memory_used),
                                .seconds = now - shown->started};
    shown->options->on_progress(&progress, shown->options->context);
    pthread_mutex_unlock(&shown->lock);
}

static void run_check(void *argument)
{
    inquiry *made = argument;
    kripke_model *model = made->model;
    made->arena = model->checked.arena;
    made->lead = (worker){.inquiry = made, .budget = made->budget, .results = made->arena};
    vec_each (earlier, &model->loaded.diagnostics)
        vec_push(made->arena, &model->checked.diagnostics, *earlier);
    if (!model->language)
        refuse(&model->messages, (span){0}, "no model is loaded");
    const engine_entry *engine = choose_engine(&model->messages, made->options->engine);
    choose_tasks(made, engine);
    budget_poll(made->budget);
    engine->verify(made);
}

kripke_status kripke_check(kripke_model *model, const kripke_check_options *options)
{
    static const kripke_check_options DEFAULTS = {0};
    inquiry made = {.model = model,
                    .budget = &model->budget,
                    .circuit = model->circuit,
                    .options = options ? options : &DEFAULTS,
                    .started = clock_seconds(),
                    .lock = PTHREAD_MUTEX_INITIALIZER};
    model->report = (kripke_report){.path = model->report.path};
    model->budget.on_poll = made.options->on_progress ? show_progress : NULL;
    model->budget.poll_argument = &made;
    stop_reason reason = model_run(model, &model->checked, run_check, &made);
    model->budget.on_poll = NULL;
    model->budget.poll_argument = NULL;
    worker_drop_engine(&made.lead);
    pthread_mutex_destroy(&made.lock);

    model->report.diagnostics = outlet_diagnostics(&model->checked);
    if (reason != STOP_REFUSED) {
        for (size_t i = 0; i < made.task_count; i++)
            if (!made.tasks[i].is_settled)
                settle_stopped(&made, &made.tasks[i], reason);
        model->report.results = made.results;
        model->report.result_count = made.task_count;
    }
    return status_of(reason);
}
