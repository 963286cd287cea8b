/* `kripke check`. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/abstraction.h"
#include "cli/assumption.h"
#include "cli/commands.h"
#include "cli/explain.h"
#include "cli/junit.h"
#include "cli/results.h"
#include "cli/save.h"
#include "cli/show.h"

/* A quick check is printed at its end. A longer one prints results as they come. */
static const double PATIENCE_SECONDS = 0.5;

enum {
    PROGRESS_BYTES = 200,
    ECHO_WIDTH = 3, /* kept free after the progress line, for the echo of Ctrl-C */
};

typedef struct {
    const kripke_result *result;
    bool was_vacuous; /* when it was shown */
} entry;

typedef struct {
    screen out, errors;
    bool explains, has_listed_states;
    bool prints_text, has_progress_line, is_streaming;
    entry *entries;
    size_t arrived_count, shown_count;
    size_t diagnostic_count;    /* shown */
    const kripke_trace *warned; /* the run of the latest early warning, or NULL */
} display;

static void erase_progress(display *shown)
{
    if (shown->has_progress_line) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    shown->has_progress_line = false;
}

/* Some result that has arrived has it. */
static const kripke_result *first_with(const display *shown, const kripke_trace *trace)
{
    const entry *first = shown->entries;
    while (first->result->trace != trace)
        first++;
    return first->result;
}

static void show_entry(const display *shown, const kripke_result *result)
{
    const screen *out = &shown->out;
    show_result(out, result);
    if (!result->trace)
        return;
    if (result->trace == shown->warned) {
        print(out, PLAIN, "%*sthe run is that of the warning\n", RESULT_MARGIN, "");
    } else if (first_with(shown, result->trace) != result) {
        print(out, PLAIN, "%*sthe run is that of property %zu\n", RESULT_MARGIN, "",
              first_with(shown, result->trace)->property.number);
    } else {
        show_trace(out, result->trace);
        print(out, PLAIN, "\n");
    }
}

static void show_arrived(display *shown)
{
    for (; shown->prints_text && shown->shown_count < shown->arrived_count; shown->shown_count++) {
        entry *due = &shown->entries[shown->shown_count];
        erase_progress(shown);
        const kripke_explanation *explanation = shown->explains ? due->result->explanation : NULL;
        if (explanation && !shown->has_listed_states)
            show_explained_states(&shown->out, explanation);
        shown->has_listed_states |= explanation != NULL;
        show_entry(shown, due->result);
        if (explanation)
            show_explanation(&shown->out, explanation);
        due->was_vacuous = due->result->is_vacuous;
    }
    fflush(stdout);
}

/* A verdict that has turned out to be vacuous since it was shown is shown again. */
static void show_revised(const display *shown)
{
    for (size_t i = 0; i < shown->shown_count; i++)
        if (shown->entries[i].result->is_vacuous != shown->entries[i].was_vacuous)
            show_entry(shown, shown->entries[i].result);
}

static void on_result(const kripke_result *result, void *context)
{
    display *shown = context;
    shown->entries[shown->arrived_count++].result = result;
    if (shown->is_streaming)
        show_arrived(shown);
}

static void on_warning(const kripke_diagnostic *warning, void *context)
{
    display *shown = context;
    erase_progress(shown);
    show_diagnostics((kripke_diagnostics){warning, 1}, 0, !shown->prints_text);
    shown->diagnostic_count++;
    shown->warned = warning->trace;
}

/* What matters most comes first, since the line is cut to the screen. */
static void describe_progress(FILE *line, const kripke_progress *progress)
{
    fprintf(line, "%.0f s, %zu MB, %zu/%zu decided", progress->seconds, progress->bytes >> 20,
            progress->decided, progress->total);
    if (progress->failed)
        fprintf(line, " (%zu failed)", progress->failed);
    if (progress->property)
        fprintf(line, "; #%zu", progress->property->number);
    fprintf(line, ": %s", progress->phase);
    if (progress->depth)
        fprintf(line, ", depth %" PRIu64, progress->depth);
    if (progress->nodes)
        fprintf(line, ", %" PRIu64 " %s", progress->nodes, progress->unit);
}

static void on_progress(const kripke_progress *progress, void *context)
{
    display *shown = context;
    if (progress->seconds < PATIENCE_SECONDS)
        return;
    if (!shown->is_streaming)
        show_arrived(shown);
    shown->is_streaming = true;
    char text[PROGRESS_BYTES] = "";
    FILE *line = shown->errors.is_terminal ? fmemopen(text, sizeof text - 1, "w") : NULL;
    if (!line)
        return;
    describe_progress(line, progress);
    fclose(line);
    fputs("\r\033[K", stderr);
    print(&shown->errors, FAINT, "%.*s", (int)shown->errors.width - ECHO_WIDTH, text);
    fflush(stderr);
    shown->has_progress_line = true;
}

static kripke_status check_and_show(kripke_model *model, const options *given, display *shown)
{
    kripke_check_options checking = {
        .only = given->only.items,
        .only_count = given->only.count,
        .properties = given->properties.items,
        .property_count = given->properties.count,
        .never = given->never.items,
        .never_count = given->never.count,
        .assuming = {given->assumption, {given->environment.items, given->environment.count}},
        .engine = given->engine,
        .abstraction = abstraction_of(given),
        .threads = given->threads.value < UINT_MAX ? (unsigned)given->threads.value : UINT_MAX,
        .no_reductions = given->no_reductions,
        .no_traces = given->trace == TRACE_NONE,
        .witnesses = given->witness,
        .count_states = given->count_states,
        .vacuity = given->vacuity,
        .explain = given->explain || given->picture,
        .most_explained_states = given->most_states.value,
        .picture = given->picture ? graph_format_of(given->picture) : KRIPKE_GRAPH_NONE,
        .draws_each = given->picture && strstr(given->picture, "{}"),
        .on_progress = on_progress,
        .on_result = on_result,
        .on_warning = on_warning,
        .context = shown,
        .search = (kripke_search)given->search,
        .trace_kind =
            given->trace == TRACE_NONE ? KRIPKE_TRACE_DEFAULT : (kripke_trace_kind)given->trace,
        .approximation = (kripke_approximation)given->approximation,
        .tier = (kripke_tier)given->tier,
        .has_bound = given->bound.is_given,
        .bound = given->bound.value,
        .certificates =
            given->certificate ? aiger_format_of(given->certificate) : KRIPKE_AIGER_NONE,
        .ranks = given->ranks,
        .checkpoint_folder = given->checkpoint,
        .checkpoint_seconds = given->checkpoint_every,
        .non_zeno = given->non_zeno,
        .weak_fairness = given->weak_fairness,
        .keep_going = given->keep_going,
        .non_progress = given->non_progress,
        .stuck = given->stuck,
        .reads_expectations = !given->no_expectations,
        .coverage = given->coverage};
    size_t own_count;
    kripke_properties(model, &own_count);
    shown->entries = calloc(own_count + given->properties.count + given->never.count +
                                given->non_progress + given->stuck + 1,
                            sizeof *shown->entries);
    if (!shown->entries) {
        complain("there is no memory for the results");
        return KRIPKE_STOPPED;
    }
    kripke_status status = kripke_check(model, &checking);
    erase_progress(shown);
    if (status != KRIPKE_REFUSED)
        show_arrived(shown);
    show_revised(shown);
    free(shown->entries);
    return status;
}

/* What was asked for and is missing, apart from single verdicts; or NULL. */
static const char *find_lack(const kripke_report *report, kripke_status status,
                             const options *given)
{
    if (status == KRIPKE_REFUSED)
        return "the input was refused";
    if (status == KRIPKE_INTERNAL)
        return "an internal error ended the check";
    if (status == KRIPKE_STOPPED && !report->result_count)
        return "the check was stopped before it had any answer";
    if (given->count_states && !report->states)
        return "the states were not counted";
    return given->coverage && !report->coverage ? "the coverage was not found" : NULL;
}

static exit_code judge(const kripke_report *report, bool lacks_something)
{
    exit_code code = lacks_something ? EXIT_UNDECIDED : EXIT_HOLDS;
    for (size_t i = 0; i < report->result_count; i++) {
        kripke_outcome outcome = kripke_outcome_of(&report->results[i]);
        if (outcome == KRIPKE_FAILED)
            return EXIT_FAILS;
        if (outcome == KRIPKE_UNDECIDED)
            code = EXIT_UNDECIDED;
    }
    return code;
}

exit_code run_check(kripke_model *model, kripke_status loaded, const options *given)
{
    display shown = {.out = screen_of(stdout),
                     .errors = screen_of(stderr),
                     .explains = given->explain,
                     .prints_text = !given->json};
    const kripke_report *report = kripke_get_report(model);
    shown.diagnostic_count = report->diagnostics.count;
    show_diagnostics(report->diagnostics, 0, given->json);
    kripke_status status = loaded == KRIPKE_OK ? check_and_show(model, given, &shown) : loaded;
    show_diagnostics(report->diagnostics, shown.diagnostic_count, given->json);
    if (given->ranks && given->ranks->own)
        return exit_code_of(status); /* rank 0 writes the files */

    bool has_verdicts = loaded == KRIPKE_OK && (status == KRIPKE_OK || status == KRIPKE_STOPPED);
    bool is_written = !given->json || kripke_write_report(report, stdout);
    if (!is_written && !ferror(stdout))
        complain("there is no memory for the report");
    for (size_t i = 0; !given->json && given->statistics && i < report->statistic_count; i++)
        print(&shown.out, PLAIN, "%s: %" PRIu64 "\n", report->statistics[i].name,
              report->statistics[i].value);
    if (!given->json && has_verdicts)
        show_summary(&shown.out, report);
    for (size_t i = 0; loaded == KRIPKE_OK && i < given->save_trace.count; i++)
        is_written &= save_report_traces(report, given->save_trace.items[i]);
    if (has_verdicts && given->certificate)
        is_written &= save_report_certificates(report, given->certificate);
    if (has_verdicts && given->save_assumption)
        is_written &= save_assumptions(report, given->save_assumption);
    if (has_verdicts && given->picture)
        is_written &= save_pictures(report, given->picture);
    const char *lack = find_lack(report, status, given);
    if (given->junit)
        is_written &= save_junit(report, lack, given->junit);
    if (given->report) {
        /* A check that has used up its limits still gets a whole page. */
        kripke_set_limits(model, 0, 0);
        is_written &= save_report_page(model, given->report);
    }

    if (!has_verdicts)
        return exit_code_of(status);
    return is_written ? judge(report, lack != NULL) : EXIT_BAD_INPUT;
}
