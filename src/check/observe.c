#include "check/observe.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "check/load.h"
#include "check/machine.h"
#include "graph/builder.h"

typedef struct {
    kripke_model *model;
    const char *origin, *text;
    const void *condition;
    const source *copy;
} reading;

static void read_condition(void *argument)
{
    reading *job = argument;
    kripke_model *model = job->model;
    /* The front end may keep places in the text for as long as the model lives. */
    job->copy = copy_or_refuse(model->loaded.arena, job->origin, job->text, strlen(job->text),
                               &model->messages);
    job->condition = model->language->read_condition(model, job->copy);
}

static bool is_condition(kripke_model *model, const char *text)
{
    size_t said = model->messages.all.count;
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, read_condition,
                                    &(reading){model, "", .text = text});
    if (reason != STOP_NONE && reason != STOP_REFUSED)
        budget_stop(&model->budget, reason);
    model->messages.all.count = said;
    return reason == STOP_NONE;
}

/* The length of the NAME in `NAME=CONDITION`, or 0. Where `=` also compares, `x=1` and
 * `state=busy` are conditions, and `p=p` and `p=(q)` give names. */
static size_t name_length(kripke_model *model, const char *text)
{
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    if (!length || isdigit((unsigned char)*text) || text[length] != '=' || text[length + 1] == '=')
        return 0;
    const char *rest = text + length + 1;
    bool repeats_name = strlen(rest) == (size_t)length && strncmp(text, rest, length) == 0;
    if (repeats_name || !is_condition(model, text))
        return length;
    if (isdigit((unsigned char)*rest) || !is_condition(model, rest))
        return 0;
    if (*rest == '(')
        return length;
    diagnose(&model->messages, SEVERITY_ERROR, (span){0},
             "`%s` may compare `%.*s` or give that name to a condition", text, length, text);
    diagnose_hint(&model->messages, "write `%.*s = %s` to compare, or `%.*s=(%s)` to name", length,
                  text, rest, length, text, rest);
    refuse_diagnosed(&model->messages);
}

observable model_read_observable(kripke_model *model, arena *arena, const char *origin,
                                 const char *text)
{
    size_t length = name_length(model, text);
    reading job = {model, origin, .text = length ? text + length + 1 : text};
    read_condition(&job);
    return (observable){arena_string(arena, text, length ? length : strlen(text)), job.condition,
                        job.copy};
}

const observable *model_read_observed(kripke_model *model, arena *arena, const observation *asked)
{
    observable *observed = arena_array(arena, observable, asked->observed_count);
    for (size_t i = 0; i < asked->observed_count; i++) {
        observed[i] = model_read_observable(model, arena, "<observe>", asked->observed[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(observed[earlier].name, observed[i].name) == 0)
                refuse(&model->messages, (span){0}, "`%s` is observed twice", observed[i].name);
    }
    return observed;
}

bool model_has_zones(const kripke_model *model)
{
    return model->language->form->has_zones && model->language->form->has_zones(model);
}

void refuse_too_many_states(kripke_model *model, const unfold_request *request)
{
    diagnose(&model->messages, SEVERITY_ERROR, (span){0},
             "the model has more than %" PRIu64 " states",
             request->most_states ? request->most_states : GRAPH_MAX_COUNT);
    if (request->limit_hint)
        diagnose_hint(&model->messages, "%s", request->limit_hint);
    refuse_diagnosed(&model->messages);
}

graph *model_unfold(kripke_model *model, arena *arena, const observation *asked)
{
    if (!model->language)
        refuse(&model->messages, (span){0}, "no model is loaded");
    if (!model->language->form->unfold)
        refuse(&model->messages, (span){0}, "`%s` has no state graph", model->report.path);
    if (model_has_zones(model) && !asked->accepts_zones)
        refuse_with_hint(
            &model->messages, (span){0}, "`kripke graph` draws the zone graph",
            "`%s` is a timed model: each node of its zone graph stands for states that may "
            "behave differently, so an answer about the graph would not be about the model",
            model->report.path);
    unfold_request request = {.observed = model_read_observed(model, arena, asked),
                              .observed_count = asked->observed_count,
                              .most_states = asked->most_states,
                              .limit_hint = asked->limit_hint,
                              .compared = asked->compared,
                              .threads =
                                  asked->threads ? asked->threads : (unsigned)machine_cores()};
    return model->language->form->unfold(model, arena, &request);
}
