/* .ks as a language. */
#include "lang/ks/ks.h"

#include <string.h>

#include "check/composition/engines.h"
#include "check/docket.h"
#include "check/load.h"
#include "check/protocol/form.h"
#include "check/protocol/narrate.h"
#include "engine/search/search.h"

enum {
    LEAST_ADVICE_EFFORT = 4000000,
    ADVICE_SHARE = 4, /* the warning may take one part in this many of the effort so far */
};

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    protocol_refuse_extra_files(model, options, "a .ks file");
    ks_options wanted = {options->system, copy_definitions(model->loaded.arena, options),
                         options->definition_count, options->for_inspection};
    model->syntax = ks_read(model->loaded.arena, text, &wanted, &model->messages);
    protocol_install(model, ks_protocol(model->syntax));
}

static stated_property read_property(kripke_model *model, const source *text)
{
    return protocol_state_requirement(model, ks_read_requirement(model->syntax, text));
}

static const void *read_condition(kripke_model *model, const source *text)
{
    return ks_read_condition(model->syntax, text);
}

static const requirement NO_TERMINAL_STATE = {.kind = REQUIRE_NO_DEADLOCK};

typedef struct {
    docket *checked;
    bool has_erred, has_warned;
} lookout;

static void warn_of_terminal_state(lookout *watch)
{
    diagnostics *messages = &watch->checked->model->messages;
    diagnose(messages, SEVERITY_WARNING, (span){0},
             "the system can reach a terminal state, which no transition leaves");
    diagnose_hint(messages, "for a formula, it repeats for ever; if that is meant, add a loop "
                            "such as `done -> done`");
    watch->has_warned = true;
}

static bool has_shown_error(const docket *checked)
{
    for (size_t i = 0; i < checked->count; i++)
        if (checked->results[i].verdict == KRIPKE_ERROR)
            return true;
    return false;
}

/* The search for a terminal state may meet a run-time error that no property has met. */
static void warn_of_finding(void *context, size_t index, finding found)
{
    (void)index;
    lookout *watch = context;
    docket *checked = watch->checked;
    watch->has_erred = found.verdict == VERDICT_ERROR;
    diagnostics *messages = &checked->model->messages;
    bool is_error = watch->has_erred && !has_shown_error(checked);
    if (!found.run || (found.verdict != VERDICT_FAILS && !is_error))
        return;
    const requirement *asked = &NO_TERMINAL_STATE;
    player *by = player_new(checked->arena, checked->model->system, &asked, 1);
    run_purpose purpose = {.asked = asked, .verdict = found.verdict};
    replayed_run told = protocol_replay(checked->arena, by, found.run, purpose);
    const kripke_trace *shown = report_run(checked->arena, by, &told, purpose);
    if (is_error) {
        diagnose(messages, SEVERITY_WARNING, told.fault.site->place, "run-time error: %s",
                 shown->explanation);
    } else {
        warn_of_terminal_state(watch);
    }
    model_attach_trace(checked->model, checked->options->no_traces ? NULL : shown);
}

static bool was_composed(const docket *checked)
{
    for (size_t i = 0; i < checked->count; i++)
        if (strcmp(checked->results[i].engine, COMPOSE_ENGINE) == 0)
            return true;
    return false;
}

static void seek_terminal_state(void *argument)
{
    lookout *watch = argument;
    docket *checked = watch->checked;
    const requirement *asked = &NO_TERMINAL_STATE;
    search_options options = {
        .tier = TIER_INTERPRETED, .threads = 1, .on_finding = warn_of_finding, .context = watch};
    search_summary summary = {0};
    bool is_by_parts = was_composed(checked);
    (is_by_parts ? attempt_composition : search_check)(checked->arena, checked->model->system,
                                                       &asked, 1, &options, &summary);
    if (!is_by_parts && !summary.states && !watch->has_erred)
        diagnose(&checked->model->messages, SEVERITY_WARNING, (span){0},
                 "no state meets the initial condition, so every property holds");
}

/* A limit that stops it takes nothing from the verdicts. */
static void advise(docket *checked, uint64_t effort)
{
    budget *budget = &checked->model->budget;
    uint64_t share = effort / ADVICE_SHARE;
    lookout watch = {.checked = checked};
    stop_reason reason =
        budget_run(budget, share > LEAST_ADVICE_EFFORT ? share : LEAST_ADVICE_EFFORT,
                   seek_terminal_state, &watch);
    if (reason == STOP_INTERNAL || reason == STOP_CANCELLED)
        budget_stop(budget, reason);
    if (checked->has_stuttered && !watch.has_warned)
        warn_of_terminal_state(&watch);
}

const language KS_LANGUAGE = {.name = "ks",
                              .extensions = (const char *const[]){".ks", NULL},
                              .form = &PROTOCOL_FORM,
                              .read = read_model,
                              .read_property = read_property,
                              .outline = ks_outline,
                              .read_condition = read_condition,
                              .advise = advise,
                              .has_systems = true,
                              .is_in_force = ks_is_in_force};
