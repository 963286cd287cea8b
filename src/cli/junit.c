#include "cli/junit.h"

#include <inttypes.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/replace.h"
#include "cli/results.h"
#include "cli/show.h"

enum {
    TRACE_WIDTH = 100,
    HEADING_BYTES = 512,
    MOST_TRACE_BYTES = 1 << 20, /* libxml2, and so many a server, refuses a text of 10 MB */
};

/* Markup goes to `file`, and all else through `text`. As a screen, that spells out the control
 * characters and stray bytes which XML cannot hold; as a stream, it escapes markup. */
typedef struct {
    FILE *file;
    screen text;
    const kripke_report *report;
    const char *lack;
    size_t room; /* for text; once it is used up, the rest is dropped */
} document;

static ssize_t escape_markup(void *context, const char *bytes, size_t size)
{
    static const char *const ENTITIES[UINT8_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    document *to = context;
    for (size_t i = 0; i < size && to->room; i++) {
        /* It runs out only at a blank, so that no character is cut in two. */
        to->room -= to->room > 1 || bytes[i] == ' ';
        const char *entity = ENTITIES[(unsigned char)bytes[i]];
        if (entity)
            fputs(entity, to->file);
        else
            fputc(bytes[i], to->file);
    }
    return (ssize_t)size;
}

/* The file, once the text before has reached it. */
static FILE *markup(const document *to)
{
    fflush(to->text.file);
    return to->file;
}

static void write_attribute(const document *to, const char *name, const char *value)
{
    fprintf(markup(to), " %s=\"", name);
    print(&to->text, PLAIN, "%s", value);
    fputc('"', markup(to));
}

static void write_trace(document *to, const kripke_trace *trace)
{
    fflush(to->text.file);
    to->room = MOST_TRACE_BYTES;
    show_trace(&to->text, trace);
    FILE *file = markup(to);
    if (!to->room)
        fputs("...\nThe trace is cut short here; `--save-trace` saves all of it.\n", file);
    to->room = SIZE_MAX;
}

static void write_verdict(const document *to, const kripke_result *result)
{
    if (result->value)
        print(&to->text, PLAIN, "= %s", result->value);
    else
        print(&to->text, PLAIN, "%s", kripke_verdict_name(result->verdict));
    if (result->is_vacuous)
        print(&to->text, PLAIN, "  (vacuously)");
    show_expectation(&to->text, result);
    if (result->reason)
        print(&to->text, PLAIN, ": %s", result->reason);
}

/* The name stays the same from run to run, since servers follow a case by it. */
static void open_case(const document *to, const kripke_result *result)
{
    const kripke_property *property = &result->property;
    fputs("    <testcase name=\"", markup(to));
    print(&to->text, PLAIN, "%zu %s", property->number,
          property->name ? property->name : property->text);
    fputc('"', markup(to));
    write_attribute(to, "classname", to->report->path);
    if (property->place.file) {
        write_attribute(to, "file", property->place.file);
        fprintf(markup(to), " line=\"%" PRIu32 "\"", property->place.line);
    }
    fprintf(markup(to), " time=\"%.3f\">\n", result->seconds);
}

/* What is undecided is an error and not a skipped test, which would leave a build green. */
static void write_case(document *to, const kripke_result *result)
{
    static const char *const ELEMENTS[] = {
        [KRIPKE_PASSED] = "system-out", [KRIPKE_FAILED] = "failure", [KRIPKE_UNDECIDED] = "error"};
    kripke_outcome outcome = kripke_outcome_of(result);
    open_case(to, result);
    fprintf(markup(to), "      <%s", ELEMENTS[outcome]);
    if (outcome != KRIPKE_PASSED) {
        write_attribute(to, "type", kripke_verdict_name(result->verdict));
        fputs(" message=\"", markup(to));
        write_verdict(to, result);
        fputc('"', markup(to));
    }
    fputc('>', markup(to));
    print(&to->text, PLAIN, "%s\n", result->property.text);
    write_verdict(to, result);
    print(&to->text, PLAIN, "\n");
    if (result->trace)
        write_trace(to, result->trace);
    fprintf(markup(to), "</%s>\n    </testcase>\n", ELEMENTS[outcome]);
}

static void write_diagnostics(document *to)
{
    static const char *const SEVERITIES[] = {[KRIPKE_SEVERITY_ERROR] = "error",
                                             [KRIPKE_SEVERITY_WARNING] = "warning",
                                             [KRIPKE_SEVERITY_NOTE] = "note"};
    for (size_t i = 0; i < to->report->diagnostics.count; i++) {
        const kripke_diagnostic *said = &to->report->diagnostics.items[i];
        if (said->place.file)
            print(&to->text, PLAIN, "%s:%" PRIu32 ":%" PRIu32 ": ", said->place.file,
                  said->place.line, said->place.column);
        print(&to->text, PLAIN, "%s: %s\n", SEVERITIES[said->severity], said->message);
        if (said->hint)
            print(&to->text, PLAIN, "  hint: %s\n", said->hint);
        if (said->trace)
            write_trace(to, said->trace);
    }
}

static void write_lack(document *to)
{
    fputs("    <testcase name=\"the check\"", markup(to));
    write_attribute(to, "classname", to->report->path);
    fputs(" time=\"0\">\n      <error type=\"check\"", markup(to));
    write_attribute(to, "message", to->lack);
    fputc('>', markup(to));
    write_diagnostics(to);
    fputs("</error>\n    </testcase>\n", markup(to));
}

static void write_suite(document *to)
{
    const kripke_report *report = to->report;
    size_t counts[KRIPKE_UNDECIDED + 1] = {0}, extra = to->lack != NULL;
    double seconds = 0;
    for (size_t i = 0; i < report->result_count; i++) {
        counts[kripke_outcome_of(&report->results[i])]++;
        seconds += report->results[i].seconds;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite", markup(to));
    write_attribute(to, "name", report->path);
    fprintf(markup(to),
            " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"0\" time=\"%.3f\">\n",
            report->result_count + extra, counts[KRIPKE_FAILED], counts[KRIPKE_UNDECIDED] + extra,
            seconds);
    for (size_t i = 0; i < report->result_count; i++)
        write_case(to, &report->results[i]);
    if (to->lack) {
        write_lack(to);
    } else if (report->diagnostics.count) {
        fputs("    <system-err>", markup(to));
        write_diagnostics(to);
        fputs("</system-err>\n", markup(to));
    }
    fputs("  </testsuite>\n</testsuites>\n", markup(to));
}

static saving write_document(FILE *file, void *context)
{
    document *to = context;
    to->file = file;
    to->text.file = fopencookie(to, "w", (cookie_io_functions_t){.write = escape_markup});
    if (!to->text.file)
        return SAVING_FAILED;
    write_suite(to);
    return fclose(to->text.file) == 0 ? SAVING_DONE : SAVING_FAILED;
}

bool save_junit(const kripke_report *report, const char *lack, const char *path)
{
    return save_file(
        path, write_document,
        &(document){.text.width = TRACE_WIDTH, .report = report, .lack = lack, .room = SIZE_MAX});
}

bool is_junit_path(const char *path)
{
    if (!has_extension(path, ".xml")) {
        complain("`--junit` writes a file that ends in .xml, not `%s`", path);
        return false;
    }
    FILE *earlier = fopen(path, "re");
    if (!earlier)
        return true;
    char heading[HEADING_BYTES];
    size_t length = fread(heading, 1, sizeof heading, earlier);
    fclose(earlier);
    bool is_report = !length || memmem(heading, length, "<testsuite", strlen("<testsuite"));
    if (!is_report)
        complain("`--junit` would replace `%s`, which is no JUnit report; choose another name",
                 path);
    return is_report;
}
