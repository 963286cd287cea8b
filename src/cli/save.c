#include "cli/save.h"

#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/replace.h"
#include "cli/terminal.h"
#include "server/server.h"

typedef struct {
    const kripke_trace *trace;
    kripke_format format;
} trace_writing;

static saving write_trace(FILE *file, void *context)
{
    const trace_writing *job = context;
    return kripke_write_trace(job->trace, job->format, file) ? SAVING_DONE : SAVING_FAILED;
}

bool save_trace(const kripke_trace *trace, const char *path)
{
    trace_writing job = {trace, has_extension(path, ".vcd")        ? KRIPKE_VCD
                                : has_extension(path, ".itf.json") ? KRIPKE_ITF
                                                                   : KRIPKE_JSON};
    return is_trace_path(path) && save_file(path, write_trace, &job);
}

static saving write_bytes(FILE *file, void *context)
{
    const kripke_bytes *contents = context;
    return fwrite(contents->data, 1, contents->size, file) == contents->size ? SAVING_DONE
                                                                             : SAVING_FAILED;
}

bool save_bytes(kripke_bytes contents, const char *path)
{
    return save_file(path, write_bytes, &contents);
}

static saving write_page(FILE *file, void *model)
{
    return write_report_page(model, file) ? SAVING_DONE : SAVING_FAILED;
}

bool save_report_page(kripke_model *model, const char *path)
{
    return save_file(path, write_page, model);
}

/* What a result or a diagnostic has to save: a trace, or a file that is ready. */
typedef struct {
    const kripke_trace *trace;
    kripke_bytes bytes;
    size_t number;
} evidence;

static bool save_numbered(evidence saved, const char *pattern)
{
    char *path = numbered_path(pattern, saved.number);
    bool is_saved =
        path && (saved.trace ? save_trace(saved.trace, path) : save_bytes(saved.bytes, path));
    free(path);
    return is_saved;
}

/* The extension of the pattern says which kind is meant. */
static evidence evidence_at(const kripke_report *report, size_t index, const char *pattern)
{
    bool is_trace = !aiger_format_of(pattern) && !is_stimulus_path(pattern);
    if (index >= report->result_count)
        return (evidence){
            .trace =
                is_trace ? report->diagnostics.items[index - report->result_count].trace : NULL};
    const kripke_result *result = &report->results[index];
    if (is_trace)
        return (evidence){result->trace, .number = result->property.number};
    return (evidence){.bytes = is_stimulus_path(pattern) ? result->stimulus : result->certificate,
                      .number = result->property.number};
}

static bool save_evidence(const kripke_report *report, const char *pattern, const char *kind)
{
    bool saves_all = strstr(pattern, "{}") != NULL;
    size_t found = 0;
    for (size_t i = 0; i < report->result_count + report->diagnostics.count; i++) {
        evidence each = evidence_at(report, i, pattern);
        if ((each.trace || each.bytes.data) && (!found++ || saves_all) &&
            !save_numbered(each, pattern))
            return false;
    }
    screen errors = screen_of(stderr);
    fflush(stdout);
    if (!found)
        print(&errors, PLAIN, "kripke: there is no %s, so `%s` was not written\n", kind, pattern);
    else if (found > 1 && !saves_all)
        print(&errors, PLAIN, "kripke: `%s` has the first of %zu %ss; {} in the name saves all\n",
              pattern, found, kind);
    return true;
}

bool save_report_traces(const kripke_report *report, const char *pattern)
{
    return save_evidence(report, pattern, is_stimulus_path(pattern) ? "AIGER trace" : "trace");
}

bool save_report_certificates(const kripke_report *report, const char *pattern)
{
    return save_evidence(report, pattern, "certificate");
}
