#include "check/language/uppaal_formula.h"

#include <string.h>

#include "check/protocol/form.h"
#include "lang/uppaal/uppaal.h"
#include "lower/queries.h"

typedef struct {
    kripke_model *model;
    const source *text;
    vocabulary *words;
    requirement read;
} reading;

static const expr *read_condition(void *context, span text)
{
    reading *job = context;
    return lower_predicate(job->words, uppaal_read_predicate(job->model->syntax, text));
}

static bool is_declared(void *context, span word)
{
    const reading *job = context;
    return uppaal_declares(job->model->syntax, word);
}

static void read_formula(void *argument)
{
    reading *job = argument;
    arena *scratch = arena_open_scratch(&job->model->budget);
    name_table actions = untimed_actions(scratch, job->model->system);
    temporal_host host = {.vocabulary = job->words,
                          .actions = &actions,
                          .context = job,
                          .read_condition = read_condition,
                          .is_declared = is_declared};
    job->read = requirement_of_formula(job->model, host, job->text);
    arena_close(scratch);
}

/* Whether a mistake in it is best told as one in a query. */
static bool looks_like_query(const char *text)
{
    static const char *const STARTS[] = {"A[]", "A<>", "E[]", "E<>", "sup", "inf", "bounds"};
    bool does = strstr(text, "-->") != NULL || !*text;
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++)
        does |= strncmp(text, STARTS[i], strlen(STARTS[i])) == 0;
    return does;
}

network_property network_formula(arena *arena, requirement meant, vocabulary *words)
{
    return (network_property){{.kind = QUERY_UNSUPPORTED,
                               .text = meant.text,
                               .reason = "only the explicit engine checks LTL, CTL* and automata",
                               .place = meant.place},
                              arena_copy(arena, &meant, sizeof meant),
                              words};
}

network_property read_network_property(kripke_model *model, const source *text, query as_query)
{
    const network *system = model->system;
    arena *arena = model->loaded.arena;
    network_property made = {.query = as_query};
    bool is_open = as_query.kind == QUERY_MALFORMED ||
                   (as_query.kind == QUERY_UNSUPPORTED && !looks_like_query(as_query.text));
    if (system->clocks.count > 1 || !is_open)
        return made;

    reading job = {.model = model, .text = text, .words = vocabulary_new(arena)};
    size_t said = model->messages.all.count;
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, read_formula, &job);
    if (reason != STOP_NONE && reason != STOP_REFUSED)
        budget_stop(&model->budget, reason);
    if (reason == STOP_NONE && !job.read.formula->condition)
        return network_formula(arena, job.read, job.words);
    for (size_t i = said; i < model->messages.all.count; i++) {
        const diagnostic *error = &model->messages.all.items[i];
        if (error->severity == SEVERITY_ERROR && as_query.kind == QUERY_MALFORMED &&
            !looks_like_query(as_query.text)) {
            made.query.place = error->place;
            made.query.reason = error->hint
                                    ? arena_format(arena, "%s (%s)", error->message, error->hint)
                                    : arena_format(arena, "%s", error->message);
        }
    }
    model->messages.all.count = said;
    return made;
}
