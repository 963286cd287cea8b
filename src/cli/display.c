#include "cli/display.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

#include "cli/explain.h"
#include "cli/results.h"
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
    void *by_trace;             /* a search tree of the first result that was shown with each */
} display;

static void erase_progress(display *shown)
{
    if (shown->has_progress_line) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    shown->has_progress_line = false;
}

static int compare_traces(const void *first, const void *second)
{
    uintptr_t one = (uintptr_t)((const kripke_result *)first)->trace;
    uintptr_t other = (uintptr_t)((const kripke_result *)second)->trace;
    return (one > other) - (one < other);
}

static void keep_result(void *result)
{
    (void)result;
}

static void show_entry(display *shown, const kripke_result *result)
{
    const screen *out = &shown->out;
    show_result(out, result);
    if (!result->trace)
        return;
    const kripke_result **first = tsearch(result, &shown->by_trace, compare_traces);
    if (result->trace == shown->warned) {
        print(out, PLAIN, "%*sthe run is that of the warning\n", RESULT_MARGIN, "");
    } else if (first && *first != result) {
        print(out, PLAIN, "%*sthe run is that of property %zu\n", RESULT_MARGIN, "",
              (*first)->property.number);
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
static void show_revised(display *shown)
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

kripke_status display_check(kripke_model *model, kripke_check_options checking, size_t most_results,
                            const options *given)
{
    const kripke_report *report = kripke_get_report(model);
    display shown = {.out = screen_of(stdout),
                     .errors = screen_of(stderr),
                     .explains = given->explain,
                     .prints_text = !given->json,
                     .entries = calloc(most_results + 1, sizeof(entry)),
                     .diagnostic_count = report->diagnostics.count};
    if (!shown.entries) {
        complain("there is no memory for the results");
        return KRIPKE_STOPPED;
    }
    checking.on_progress = on_progress;
    checking.on_result = on_result;
    checking.on_warning = on_warning;
    checking.context = &shown;
    kripke_status status = kripke_check(model, &checking);
    erase_progress(&shown);
    if (status != KRIPKE_REFUSED)
        show_arrived(&shown);
    show_revised(&shown);
    show_diagnostics(report->diagnostics, shown.diagnostic_count, given->json);
    tdestroy(shown.by_trace, keep_result);
    free(shown.entries);
    return status;
}
