/* `kripke_check`: chooses the properties, shows progress, and completes the report however the
 * check ends. */
#include <stdlib.h>
#include <string.h>

#include "check/abstraction/request.h"
#include "check/automaton/never.h"
#include "check/expect.h"
#include "check/explain/explain.h"
#include "check/load.h"
#include "check/muster.h"
#include "store/fleet.h"

static const double PROGRESS_SECONDS = 0.1;

const char *kripke_verdict_name(kripke_verdict verdict)
{
    static const char *const NAMES[] = {[KRIPKE_UNKNOWN] = "unknown",
                                        [KRIPKE_HOLDS] = "holds",
                                        [KRIPKE_FAILS] = "fails",
                                        [KRIPKE_ERROR] = "error",
                                        [KRIPKE_VALUE] = "value"};
    return NAMES[verdict];
}

static void require_engine(diagnostics *messages, const form *of, const char *name)
{
    if (!name || strcmp(name, "auto") == 0)
        return;
    const char *names = "auto";
    for (const char *const *engine = of->engines; *engine; engine++) {
        if (strcmp(name, *engine) == 0)
            return;
        names = arena_format(messages->arena, "%s, %s", names, *engine);
    }
    diagnose(messages, SEVERITY_ERROR, (span){0}, "there is no engine `%s` for this model", name);
    diagnose_hint(messages, "`--engine` takes one of: %s", names);
    refuse_diagnosed(messages);
}

/* The index of the property with this number, or else name. The `added` ones come last. */
static size_t find_property(kripke_model *model, const char *wanted, size_t count,
                            const stated_property *added, size_t added_count)
{
    size_t number = strspn(wanted, "0123456789") == strlen(wanted) ? strtoull(wanted, NULL, 10) : 0;
    if (number >= 1 && number <= count)
        return number - 1;
    for (size_t i = 0; i < count; i++) {
        const char *name = i < model->properties.count ? model->properties.items[i].name
                           : i + added_count >= count  ? added[i + added_count - count].shown.name
                                                       : NULL;
        if (name && strcmp(name, wanted) == 0)
            return i;
    }
    diagnose(&model->messages, SEVERITY_ERROR, (span){0}, "the model has no property `%s`", wanted);
    if (count)
        diagnose_hint(&model->messages, "give a property's name, or a number from 1 to %zu", count);
    refuse_diagnosed(&model->messages);
}

static stated_property read_property(kripke_model *model, const char *text)
{
    /* The front end may keep places in the text for as long as the model lives. */
    const source *copy =
        copy_or_refuse(model->loaded.arena, "<property>", text, strlen(text), &model->messages);
    return model->language->read_property(model, copy);
}

static size_t add_properties(const docket *of, stated_property *added)
{
    const form *kind = of->model->language->form;
    return kind->add_properties ? kind->add_properties(of->model, of->options, added) : 0;
}

/* The model's own properties come first, then those given as text or as automata, and then those of
 * options. */
static stated_property property_numbered(const docket *of, size_t number)
{
    kripke_model *model = of->model;
    size_t own = model->properties.count, index = number - 1;
    if (index < own)
        return (stated_property){model->properties.items[index], model->meanings.items[index]};
    if (index < own + of->options->property_count)
        return read_property(model, of->options->properties[index - own]);
    index -= own + of->options->property_count;
    if (index < of->options->never_count)
        return read_never(model, of->options->never[index]);
    stated_property added[MOST_ADDED_PROPERTIES] = {0};
    add_properties(of, added);
    return added[index - of->options->never_count];
}

static void choose_properties(docket *made)
{
    kripke_model *model = made->model;
    const form *of = model->language->form;
    const kripke_check_options *options = made->options;
    size_t own = model->properties.count, given = options->property_count + options->never_count;
    stated_property added[MOST_ADDED_PROPERTIES] = {0};
    size_t added_count = add_properties(made, added), most = own + given + added_count;
    bool *is_named = arena_array(made->arena, bool, most);
    for (size_t i = 0; i < options->only_count; i++)
        is_named[find_property(model, options->only[i], most, added, added_count)] = true;

    made->results = arena_array(made->arena, kripke_result, most);
    made->meanings = arena_array(made->arena, const void *, most);
    made->is_settled = arena_array(made->arena, bool, most);
    for (size_t i = 0; i < most; i++) {
        if (i < own && !is_named[i] && (options->only_count || given))
            continue;
        stated_property chosen = property_numbered(made, i + 1);
        chosen.shown.number = i + 1;
        made->meanings[made->count] = chosen.meaning;
        made->results[made->count++] = (kripke_result){
            .property = chosen.shown,
            .engine = made->abstraction ? made->abstraction->engine : of->engines[0]};
    }
}

void docket_read_again(docket *of)
{
    size_t said = of->model->messages.all.count;
    for (size_t i = 0; i < of->count; i++)
        of->meanings[i] = property_numbered(of, of->results[i].property.number).meaning;
    docket_read_abstraction(of);
    of->model->messages.all.count = said;
}

static void require_fitting_options(const docket *made)
{
    diagnostics *messages = &made->model->messages;
    const kripke_check_options *options = made->options;
    const char *option = docket_process_option(made);
    if (option && !made->model->language->form->has_processes) {
        diagnose(messages, SEVERITY_ERROR, (span){0}, "`%s` does not apply to this model", option);
        if (options->weak_fairness)
            diagnose_hint(messages,
                          "an SMV model states its own fairness, as in `FAIRNESS running`");
        refuse_diagnosed(messages);
    }
    if ((options->has_bound || options->certificates) &&
        !made->model->language->form->export_circuit)
        refuse(messages, (span){0}, "`%s` does not apply to this kind of model",
               options->has_bound ? "--bound" : "--certificate");
    if (options->approximation != KRIPKE_EXACT && (options->count_states || options->coverage))
        refuse(messages, (span){0}, "an approximation cannot %s",
               options->count_states ? "count the states" : "tell what never runs");
}

static void show_progress(budget *budget, void *argument)
{
    docket *shown = argument;
    double now = clock_seconds();
    if (now - shown->progress_shown < PROGRESS_SECONDS)
        return;
    shown->progress_shown = now;
    pthread_mutex_lock(&shown->lock);
    kripke_progress progress = {.phase =
                                    budget->progress.phase ? budget->progress.phase : "preparing",
                                .property = shown->current,
                                .decided = shown->settled_count,
                                .failed = shown->failed_count,
                                .total = shown->count,
                                .depth = budget->progress.depth,
                                .nodes = budget->progress.nodes,
                                .bytes = atomic_load(&budget->limits->memory_used),
                                .seconds = now - shown->started,
                                .unit = shown->unit ? shown->unit : "nodes"};
    shown->options->on_progress(&progress, shown->options->context);
    pthread_mutex_unlock(&shown->lock);
}

static void open_docket(docket *made)
{
    kripke_model *model = made->model;
    made->arena = model->checked.arena;
    vec_each (earlier, &model->loaded.diagnostics)
        vec_push(made->arena, &model->checked.diagnostics, *earlier);
    made->announced_count = model->checked.diagnostics.count;
    if (!model->language)
        refuse(&model->messages, (span){0}, "no model is loaded");
    docket_read_abstraction(made);
    require_engine(&model->messages, model->language->form, made->options->engine);
    if (made->options->assuming.assumption || made->options->assuming.environment.count)
        require_engine(&model->messages, model->language->form, "assume");
    require_fitting_options(made);
    choose_properties(made);
    if (made->options->reads_expectations)
        attach_expectations(made);
    budget_poll(&model->budget);
}

static void run_check(void *argument)
{
    docket *made = argument;
    kripke_model *model = made->model;
    open_docket(made);
    muster(made);
    if (made->options->explain)
        explain_properties(made);
    uint64_t effort_before = model->budget.effort;
    model->language->form->verify(made);
    if (model->language->advise && !made->abstraction && !fleet_is_spread(made->fleet))
        model->language->advise(made, model->budget.effort - effort_before);
}

typedef struct {
    docket docket;
    circuit_format format;
    kripke_bytes *file;
} exporting;

static void run_export(void *argument)
{
    exporting *job = argument;
    kripke_model *model = job->docket.model;
    open_docket(&job->docket);
    if (job->docket.abstraction)
        refuse(&model->messages, (span){0}, "an abstraction is written as a graph, not as AIGER");
    if (!model->language->form->export_circuit)
        refuse(&model->messages, (span){0}, "this kind of model has no circuit to write");
    *job->file = model->language->form->export_circuit(&job->docket, job->format);
}

static kripke_status export(kripke_model *model, const kripke_check_options *options,
                            circuit_format format, kripke_bytes *file)
{
    static const kripke_check_options DEFAULTS = {0};
    exporting job = {{.model = model, .options = options ? options : &DEFAULTS}, format, file};
    *file = (kripke_bytes){0};
    return status_of(model_run_reported(model, run_export, &job));
}

kripke_status kripke_export_aiger(kripke_model *model, const kripke_check_options *options,
                                  kripke_aiger_format format, kripke_bytes *file)
{
    return export(model, options, format == KRIPKE_AIGER_BINARY ? CIRCUIT_AS_AIG : CIRCUIT_AS_AAG,
                  file);
}

kripke_status kripke_export_smv(kripke_model *model, const kripke_check_options *options,
                                kripke_bytes *file)
{
    return export(model, options, CIRCUIT_AS_SMV, file);
}

kripke_status kripke_check(kripke_model *model, const kripke_check_options *options)
{
    static const kripke_check_options DEFAULTS = {0};
    docket made = {.model = model,
                   .options = options ? options : &DEFAULTS,
                   .started = clock_seconds(),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    model->report = (kripke_report){.path = model->report.path};
    model->budget.on_poll = made.options->on_progress ? show_progress : NULL;
    model->budget.poll_argument = &made;
    stop_reason reason = model_run(model, &model->checked, run_check, &made);
    disband(&made, reason);
    model->budget.on_poll = NULL;
    model->budget.poll_argument = NULL;
    pthread_mutex_destroy(&made.lock);

    model->report.diagnostics = outlet_diagnostics(&model->checked);
    if (reason == STOP_REFUSED)
        return KRIPKE_REFUSED;
    for (size_t i = 0; i < made.count; i++) {
        if (!made.is_settled[i]) {
            made.results[i].reason = stop_text(reason);
            /* It shared its work with the others, or waited for them. */
            if (made.results[i].seconds == 0)
                made.results[i].seconds = clock_seconds() - made.started;
            docket_settle(&made, &made.results[i], VERDICT_UNKNOWN);
        }
    }
    model->report.results = made.results;
    model->report.result_count = made.count;
    return status_of(reason);
}
