#include "check/muster.h"

#include <string.h>

#include "check/machine.h"
#include "store/checkpoint.h"

static const double SECONDS_BETWEEN_CHECKPOINTS = 600;

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return checkpoint_hash(hash, text ? text : "", text ? strlen(text) + 1 : 0);
}

uint64_t hash_load_options(const char *language, const kripke_load_options *options)
{
    uint64_t hash = hash_text(hash_text(options->word_binding, language), options->system);
    for (size_t i = 0; i < options->definition_count; i++)
        hash = hash_text(hash, options->definitions[i]);
    return hash;
}

/* Limits, threads and the way that code is run may differ from one run to the next. */
static uint64_t identity_of(const docket *open)
{
    const kripke_check_options *options = open->options;
    uint64_t hash = open->model->loading_hash;
    vec_each (file, &open->model->files.read)
        hash = checkpoint_hash(hash, file->text, file->length);
    for (size_t i = 0; i < open->count; i++)
        hash = hash_text(hash, open->results[i].property.text);
    uint32_t choices[] = {options->no_reductions, options->count_states, options->search,
                          options->trace_kind,    options->non_zeno,     options->weak_fairness,
                          options->keep_going,    options->coverage};
    return checkpoint_hash(hash, choices, sizeof choices);
}

static const char *misfit_of(const docket *open)
{
    const kripke_check_options *options = open->options;
    const char *engine = options->engine ? options->engine : "auto";
    if (!open->model->language->form->has_processes)
        return "models with no processes or rules";
    if (strcmp(engine, "auto") != 0 && strcmp(engine, "explicit") != 0 &&
        strcmp(engine, "zones") != 0)
        return arena_format(open->arena, "`--engine %s`", engine);
    if (open->abstraction || options->assuming.assumption || options->assuming.environment.count)
        return "abstractions and assumptions";
    if (options->approximation != KRIPKE_EXACT)
        return "`--approximate`";
    if (!fleet_is_spread(open->fleet))
        return NULL;
    if (options->trace_kind >= KRIPKE_TRACE_SHORTEST)
        return "`--trace shortest` and `fastest`";
    if (options->search > KRIPKE_BREADTH_FIRST)
        return "a depth-first `--search`";
    return options->explain ? "`--explain`" : NULL;
}

/* Two properties may have one text, as in two rule sets. */
static uint64_t selection_of(const docket *open)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < open->count; i++)
        hash =
            checkpoint_hash(hash, &(uint64_t){open->results[i].property.number}, sizeof(uint64_t));
    return hash;
}

/* Beyond what a checkpoint needs, this has all that decides which exchanges a rank comes to. */
static void require_same_check(const docket *open, const checkpoint_options *saving)
{
    const kripke_check_options *options = open->options;
    uint64_t choices[] = {saving->identity,   saving->selection,  saving->folder != NULL,
                          options->no_traces, options->witnesses, options->reads_expectations};
    uint64_t hash = hash_text(checkpoint_hash(0, choices, sizeof choices), kripke_version());
    unsigned rank =
        fleet_dissenter(open->fleet, hash_text(hash, options->engine ? options->engine : "auto"));
    if (rank)
        refuse(&open->model->messages, (span){0},
               "rank %u has another model than rank 0, other properties or options, or another "
               "version of Kripke",
               rank);
}

static void announce(void *context)
{
    docket_announce(context, NULL);
}

void muster(docket *open)
{
    const kripke_check_options *options = open->options;
    kripke_model *model = open->model;
    if (!options->ranks && !options->checkpoint_folder)
        return;
    open->fleet = fleet_new(open->arena, options->ranks, &model->messages);
    const char *misfit = misfit_of(open);
    if (misfit)
        refuse(&model->messages, (span){0},
               "only explicit and zone searches can be %s, which rules out %s",
               options->ranks ? "spread over ranks" : "saved", misfit);

    /* The model's own limit is put back after each call. */
    unsigned neighbours = options->ranks ? options->ranks->on_this_machine : 1;
    if (neighbours > 1 && model->limits.memory_limit == default_memory())
        model->limits.memory_limit = default_memory() / neighbours;

    checkpoint_options saving = {.folder = options->checkpoint_folder,
                                 .seconds_between = options->checkpoint_seconds > 0
                                                        ? options->checkpoint_seconds
                                                        : SECONDS_BETWEEN_CHECKPOINTS,
                                 .identity = identity_of(open),
                                 .selection = selection_of(open),
                                 .on_warning = announce,
                                 .context = open};
    require_same_check(open, &saving);
    if (saving.folder)
        checkpoints_open(open->arena, open->fleet, &saving);
}

void disband(const docket *ended, stop_reason reason)
{
    if (!ended->fleet)
        return;
    const char *error = NULL;
    vec_each (said, &ended->model->checked.diagnostics)
        error = said->severity == KRIPKE_SEVERITY_ERROR ? said->message : error;
    fleet_leave(ended->fleet, reason, error);
    checkpoints_close(ended->fleet->checkpoints);
}
