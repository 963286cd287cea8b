#include "check/composition/engines.h"

#include <inttypes.h>
#include <string.h>

#include "base/stress.h"
#include "check/composition/assumption.h"

const char *compositional_engine(const kripke_check_options *options)
{
    static const char *const NAMES[] = {COMPOSE_ENGINE, ASSUME_ENGINE, LEARN_ENGINE};
    for (size_t i = 0; options->engine && i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcmp(options->engine, NAMES[i]) == 0)
            return NAMES[i];
    return options->assuming.assumption ? ASSUME_ENGINE : NULL;
}

static bool is_engine(const kripke_check_options *options, const char *name)
{
    return options->engine && strcmp(options->engine, name) == 0;
}

void refuse_compositional_misfits(const docket *open)
{
    const kripke_check_options *options = open->options;
    diagnostics *messages = &open->model->messages;
    const char *engine = compositional_engine(options);
    bool is_given = options->assuming.assumption;
    if (is_given && options->engine && !is_engine(options, "auto") &&
        !is_engine(options, ASSUME_ENGINE))
        refuse(messages, (span){0}, "`--assume` does not go with `--engine %s`", options->engine);
    if (!is_given && is_engine(options, ASSUME_ENGINE))
        refuse(messages, (span){0},
               "`--engine assume` needs `--assume`; `--engine learn` does not");
    if (options->assuming.environment.count && !is_given && !is_engine(options, LEARN_ENGINE))
        refuse(messages, (span){0}, "`--environment` needs `--assume` or `--engine learn`");
    if (engine && open->abstraction)
        refuse(messages, (span){0}, "the engine `%s` does not work on an abstraction", engine);
    const char *misfit = options->coverage                              ? "--coverage"
                         : options->count_states                        ? "--count-states"
                         : options->approximation != KRIPKE_EXACT       ? "--approximate"
                         : options->trace_kind >= KRIPKE_TRACE_SHORTEST ? "--trace shortest"
                                                                        : NULL;
    if (engine && misfit)
        refuse(messages, (span){0},
               "`%s` needs the whole model, which the engine `%s` never builds", misfit, engine);
}

static composition_options options_for(const search_options *given)
{
    return (composition_options){given->threads, given->witnesses, given->weak_fairness,
                                 UNLESS_STRESSED(0, 2)};
}

static const char *composition_note(arena *arena, const ensemble *of,
                                    const composition_summary *done)
{
    static const char *const KINDS[] = {[BISIMULATION_STRONG] = "strong",
                                        [BISIMULATION_BRANCHING] = "branching",
                                        [BISIMULATION_DIVERGENT] =
                                            "divergence-preserving branching"};
    if (!done->final_states)
        return NULL;
    return arena_format(
        arena,
        "%zu components came to %" PRIu64 " state%s by %s bisimulation; the largest "
        "graph on the way had %" PRIu64 "%s",
        of->components.count, done->final_states, done->final_states == 1 ? "" : "s",
        KINDS[done->kind], done->figures.largest,
        done->figures.constrained ? ", with interfaces to keep some small" : "");
}

static void add_summary(search_summary *to, const composition_summary *added)
{
    to->states += added->figures.states;
    to->steps += added->figures.edges;
    to->has_stuttered |= added->has_stuttered;
    to->outgrown = added->outgrown;
}

static finding compose(arena *results, const ensemble *of, const requirement *asked,
                       const search_options *options, search_summary *summary)
{
    composition_options wanted = options_for(options);
    composition_summary done = {0};
    finding found = composition_check(results, of, asked, &wanted, &done);
    found.note = composition_note(results, of, &done);
    add_summary(summary, &done);
    return found;
}

static finding assume(inquest *held, const ensemble *of, size_t index, assumption_request request,
                      const search_options *options)
{
    arena *results = held->docket->arena;
    composition_options wanted = options_for(options);
    composition_summary done = {0};
    assumption_summary told = {0};
    finding found =
        assume_and_guarantee(results, of, held->asked.items[index], request, &wanted, &done, &told);
    add_summary(&held->summary, &done);
    found.note = assumption_note(results, of->protocol, &told, request.given != NULL);
    if (told.assumption)
        held->docket->results[held->places.items[index]].assumption =
            publish_assumption(results, of->protocol, &told);
    return found;
}

static bool ends_check(const search_options *options, finding found)
{
    return options->stops_at_first &&
           (found.verdict == VERDICT_FAILS || found.verdict == VERDICT_ERROR);
}

void check_compositionally(inquest *held, const search_options *options)
{
    docket *open = held->docket;
    diagnostics *messages = &open->model->messages;
    arena *scratch = arena_open_scratch(&open->model->budget);
    const ensemble *whole =
        ensemble_new(scratch, held->protocol, held->asked.items, held->asked.count);
    if (whole->obstacle)
        refuse_with_hint(messages, (span){0}, "`--engine explicit` takes it whole",
                         "the engine `%s` cannot split this model: %s", held->engine,
                         whole->obstacle);
    bool composes = is_engine(open->options, COMPOSE_ENGINE);
    assumption_request request = read_assuming(scratch, open, whole);
    for (size_t i = 0; i < held->asked.count; i++) {
        finding found =
            composes ? compose(open->arena, whole, held->asked.items[i], options, &held->summary)
                     : assume(held, whole, i, request, options);
        if (held->summary.outgrown)
            break;
        options->on_finding(options->context, i, found);
        if (ends_check(options, found))
            break;
    }
    arena_close(scratch);
}

void attempt_composition(arena *results, const protocol *of, const requirement *const *asked,
                         size_t count, const search_options *options, search_summary *summary)
{
    arena *scratch = arena_open_scratch(arena_budget(results));
    const ensemble *whole = ensemble_new(scratch, of, asked, count);
    bool is_fit = !whole->obstacle;
    for (size_t i = 0; i < count && is_fit; i++)
        is_fit = !composition_misfit(whole, asked[i], options->weak_fairness);
    for (size_t i = 0; i < count; i++) {
        finding found = is_fit ? compose(results, whole, asked[i], options, summary)
                               : (finding){.verdict = VERDICT_UNKNOWN};

        /* The search may find a counterexample that does not pass the error. */
        is_fit = found.verdict != VERDICT_UNKNOWN && found.verdict != VERDICT_ERROR;
        options->on_finding(options->context, i,
                            is_fit ? found : (finding){.verdict = VERDICT_UNKNOWN});
        if (!is_fit || ends_check(options, found))
            break;
    }
    arena_close(scratch);
}
