/* `kripke verifyta`: the queries, and the lines that tell their verdicts. */
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>

#include "cli/options.h"
#include "cli/paths.h"
#include "cli/verifyta/flags.h"
#include "cli/verifyta/walk.h"

/* How far the `query` elements of a text have been counted. */
typedef struct {
    const char *at, *end;
    size_t lines, elements;
    bool is_in_comment;
} tally;

typedef struct {
    verifyta_flags given;
    kripke_model *model;
    const kripke_outline *outline; /* if traces are wanted */
    bool has_global_time;          /* a clock that the files of UPPAAL 5 have */
    bool has_failed;               /* to answer something, or to write it */
    tally document;                /* if the queries are those of a model in XML */
    tally line;                    /* that of the latest query, which may hold them all */
    const char *line_start;
} verifier;

static void tell_problem(kripke_place place, const char *label, const char *message)
{
    const screen *errors = &(screen){.file = stderr};
    fflush(stdout);
    if (place.file)
        print(errors, PLAIN, "%s:%" PRIu32 ": ", place.file, place.line);
    print(errors, PLAIN, "[%s] %s.\n", label, message);
}

/* Scripts take anything on standard error for a failure, so of warnings only run-time errors go. */
static void tell_diagnostics(kripke_diagnostics found)
{
    for (const kripke_diagnostic *each = found.items; each < found.items + found.count; each++)
        if (each->severity == KRIPKE_SEVERITY_ERROR)
            tell_problem(each->place, "error", each->message);
        else if (each->severity == KRIPKE_SEVERITY_NOTE && !each->place.file)
            tell_problem(each->place, "note", each->message);
        else if (strncmp(each->message, "run-time error", strlen("run-time error")) == 0)
            tell_problem(each->place, "warning", each->message);
}

static bool is_at(const tally *counted, const char *word)
{
    size_t length = strlen(word);
    return (size_t)(counted->end - counted->at) >= length && !memcmp(counted->at, word, length);
}

static void count_byte(tally *counted)
{
    counted->is_in_comment =
        is_at(counted, "<!--") || (counted->is_in_comment && !is_at(counted, "-->"));
    counted->elements += !counted->is_in_comment && is_at(counted, "<query");
    counted->lines += *counted->at == '\n' || (*counted->at == '\r' && !is_at(counted, "\r\n"));
    counted->at++;
}

/* Empty queries are no properties, yet they count in a path. */
static size_t element_number(verifier *by, const kripke_property *asked)
{
    tally *document = &by->document, *line = &by->line;
    while (document->at < document->end && document->lines + 1 < asked->place.line)
        count_byte(document);
    const char *text = label_or(asked->place.text, "");
    if (text != by->line_start) {
        *line = *document;
        line->at = by->line_start = text;
    }
    for (line->end = text + asked->place.begin; line->at < line->end;)
        count_byte(line);
    return line->elements > asked->number ? line->elements : asked->number;
}

static void tell_query(verifier *by, const kripke_property *asked)
{
    printf("\nVerifying formula %zu at ", asked->number);
    if (by->document.at)
        printf("/nta/queries/query[%zu]/formula\n", element_number(by, asked));
    else
        print(&(screen){.file = stdout}, PLAIN, "%s:%" PRIu32 "\n",
              by->given.queries ? by->given.queries : by->given.model, asked->place.line);
}

static void tell_values(const kripke_result *result)
{
    const screen *out = &(screen){.file = stdout};
    if (strcmp(result->property.kind, "bounds") == 0 || !result->interval_count) {
        print(out, PLAIN, " -- Result: %s\n", result->value);
        return;
    }
    for (size_t i = 0; i < result->interval_count; i++) {
        const kripke_interval *each = &result->intervals[i];
        kripke_end end = each->low.value ? each->low : each->high;
        if (strstr(end.value, "infinity"))
            print(out, PLAIN, "%s unbounded\n", each->expression);
        else
            print(out, PLAIN, "%s %c%s %s\n", each->expression, each->low.value ? '>' : '<',
                  end.is_attained ? "=" : "", end.value);
    }
}

static void save_run(verifier *by, const kripke_result *result, bool as_xml)
{
    char *path = NULL;
    int length = as_xml
                     ? asprintf(&path, "%s%zu.xml", by->given.xml_prefix, result->property.number)
                     : asprintf(&path, "%s-%zu.xtr", by->given.xtr_prefix, result->property.number);
    required(length < 0 ? NULL : path);
    walk along = walk_open(by->outline, by->has_global_time, result->trace);
    draft file;
    (as_xml ? write_xml_trace : write_xtr)(draft_open(&file), &along);
    walk_close(&along);
    bool is_spared = spares_input(path, by->given.model);
    if (draft_save(&file, is_spared ? path : NULL) && is_spared)
        print(&(screen){.file = stderr}, PLAIN, "Writing %s to %s\n",
              result->verdict == KRIPKE_FAILS ? "counter example" : "example trace", path);
    else
        by->has_failed = true;
    free(path);
}

static void tell_run(verifier *by, const kripke_result *result)
{
    bool is_saved = by->given.xtr_prefix || by->given.xml_prefix;
    if (!is_saved)
        printf("Showing %s.\n",
               result->verdict == KRIPKE_FAILS ? "counter example" : "example trace");
    fflush(stdout);
    if (by->given.xtr_prefix)
        save_run(by, result, false);
    if (by->given.xml_prefix)
        save_run(by, result, true);
    if (is_saved)
        return;
    walk along = walk_open(by->outline, by->has_global_time, result->trace);
    draft text;
    write_text_trace(draft_open(&text), &along, by->given.is_symbolic);
    draft_copy(&text, stderr);
    walk_close(&along);
}

static void tell_result(const kripke_result *result, void *context)
{
    verifier *by = context;
    bool is_open = result->verdict == KRIPKE_UNKNOWN;
    bool may_hold = is_open && strcmp(result->property.kind, "ctl") == 0;
    tell_query(by, &result->property);
    if (may_hold)
        puts(" -- Formula MAY be satisfied.");
    else if (!is_open && result->verdict != KRIPKE_ERROR)
        printf(" -- Formula is %ssatisfied.\n", result->verdict == KRIPKE_FAILS ? "NOT " : "");
    if (result->verdict == KRIPKE_VALUE)
        tell_values(result);
    if (result->verdict == KRIPKE_ERROR ||
        (is_open && !(may_hold && by->given.approximation != KRIPKE_EXACT))) {
        tell_problem(result->property.place, "error", label_or(result->reason, "undecided"));
        by->has_failed = true;
    } else if (result->trace && by->given.trace) {
        tell_run(by, result);
    }
}

/* The queries share their searches, so these are the figures of them all. */
static void tell_statistics(const kripke_report *report)
{
    uint64_t stored = 0, explored = 0;
    for (size_t i = 0; i < report->statistic_count; i++) {
        kripke_statistic each = report->statistics[i];
        bool is_untimed = strcmp(each.name, "states_stored") == 0;
        stored += is_untimed || strcmp(each.name, "zones_stored") == 0 ? each.value : 0;
        explored += is_untimed || strcmp(each.name, "zones_explored") == 0 ? each.value : 0;
    }
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf(" -- States stored : %" PRIu64 " states\n -- States explored : %" PRIu64 " states\n"
           " -- CPU user time used : %ld ms\n -- Virtual memory used : %ld KiB\n"
           " -- Resident memory used : %ld KiB\n",
           stored, explored, used.ru_utime.tv_sec * 1000 + used.ru_utime.tv_usec / 1000,
           used.ru_maxrss, used.ru_maxrss);
}

static bool verify(verifier *by)
{
    const verifyta_flags *given = &by->given;
    uint64_t index = 0;
    char number[24];
    bool has_index = given->query_index && parse_number(given->query_index, &index);
    snprintf(number, sizeof number, "%" PRIu64, index + 1);
    kripke_check_options options = {.only = (const char *[]){number},
                                    .only_count = has_index,
                                    .no_traces = !given->trace,
                                    .witnesses = given->trace,
                                    .trace_kind = given->trace,
                                    .search = given->search,
                                    .approximation = given->approximation,
                                    .on_result = given->has_statistics ? NULL : tell_result,
                                    .on_progress = flush_output,
                                    .context = by};
    if (!given->is_quiet)
        print_verifyta_summary(given);
    size_t file_count;
    const kripke_file *file = kripke_files_read(by->model, &file_count);
    if (!given->queries && has_extension(given->model, ".xml"))
        by->document = (tally){.at = file->text, .end = file->text + file->length};
    kripke_status status = check_until_signal(by->model, &options);
    const kripke_report *report = kripke_get_report(by->model);
    for (size_t i = 0; given->has_statistics && i < report->result_count; i++) {
        tell_result(&report->results[i], by);
        tell_statistics(report);
    }
    tell_diagnostics(report->diagnostics);
    return status == KRIPKE_OK && !by->has_failed;
}

static bool print_layout(const verifier *by)
{
    kripke_simulation *start = required(kripke_simulation_new(by->model));
    const kripke_trace *trace = kripke_simulation_take(start, NULL, 0) == KRIPKE_OK
                                    ? kripke_simulation_trace(start, 0, false)
                                    : NULL;
    if (trace) {
        walk at_start = walk_open(by->outline, by->has_global_time, trace);
        walk_on(&at_start);
        write_layout(stdout, &at_start);
        walk_close(&at_start);
    }
    tell_diagnostics(kripke_simulation_diagnostics(start));
    kripke_simulation_free(start);
    return trace != NULL;
}

static bool run_on_model(verifier *by)
{
    bool only_compiles = *label_or(getenv("UPPAAL_COMPILE_ONLY"), "");
    bool is_saved = by->given.xtr_prefix || by->given.xml_prefix;
    by->has_global_time = *label_or(getenv("KRIPKE_UPPAAL_5"), "");
    bool has_queries = by->given.queries && !only_compiles;
    kripke_load_options options = {.language = "uppaal",
                                   .queries_path = has_queries ? by->given.queries : NULL,
                                   .full_traces = only_compiles || (by->given.trace && is_saved),
                                   .global_time =
                                       by->has_global_time && (only_compiles || by->given.trace)};
    if (kripke_load_file(by->model, by->given.model, &options) != KRIPKE_OK) {
        tell_diagnostics(kripke_get_report(by->model)->diagnostics);
        return false;
    }
    if (only_compiles || by->given.trace)
        by->outline = required((void *)kripke_get_outline(by->model));
    return only_compiles ? print_layout(by) : verify(by);
}

int run_verifyta(int count, char **arguments)
{
    verifier made = {0};
    if (!parse_verifyta_flags(&made.given, count, arguments))
        return EXIT_FAILURE;
    if (made.given.help)
        print_verifyta_help();
    else if (made.given.version) /* scripts read the word after "UPPAAL" */
        printf("Kripke %s, a different program that takes the options of UPPAAL 4.1 verifyta\n",
               kripke_version());
    if (made.given.help || made.given.version)
        return EXIT_SUCCESS;
    made.model = required(kripke_new());
    bool is_well = run_on_model(&made);
    kripke_free(made.model);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
