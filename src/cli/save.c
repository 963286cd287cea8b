#include "cli/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/terminal.h"

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_trace_path(const char *path)
{
    bool is_known = has_extension(path, ".json") || has_extension(path, ".vcd");
    if (!is_known)
        complain("a trace is saved as .json or .vcd, and `%s` is neither", path);
    return is_known;
}

kripke_graph_format graph_format_of(const char *path)
{
    if (has_extension(path, ".dot") || has_extension(path, ".gv"))
        return KRIPKE_GRAPH_DOT;
    if (has_extension(path, ".svg"))
        return KRIPKE_GRAPH_SVG;
    return has_extension(path, ".aut") ? KRIPKE_GRAPH_AUT : KRIPKE_GRAPH_NONE;
}

/* Those of the file that is replaced, or else those of any new file. */
static mode_t permissions_for(const char *path)
{
    struct stat existing;
    mode_t mask = umask(0);
    umask(mask);
    return stat(path, &existing) == 0 ? existing.st_mode & 0777 : 0666 & ~mask;
}

/* Closes the descriptor. */
static saving write_file(int descriptor, const char *path, file_writer *write, void *context)
{
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
        return SAVING_FAILED;
    }
    saving result =
        fchmod(descriptor, permissions_for(path)) == 0 ? write(file, context) : SAVING_FAILED;
    if (result == SAVING_DONE && (fflush(file) != 0 || ferror(file) || fsync(descriptor) != 0))
        result = SAVING_FAILED;
    return fclose(file) != 0 && result == SAVING_DONE ? SAVING_FAILED : result;
}

bool save_file(const char *path, file_writer *write, void *context)
{
    char *draft;
    if (asprintf(&draft, "%s.XXXXXX", path) < 0)
        draft = NULL;
    int descriptor = draft ? mkstemp(draft) : -1;
    saving result = descriptor >= 0 ? write_file(descriptor, path, write, context) : SAVING_FAILED;
    bool saved = result == SAVING_DONE && rename(draft, path) == 0;
    if (!saved && result != SAVING_ABANDONED)
        complain("cannot save `%s`: %s", path, strerror(errno));
    if (!saved && descriptor >= 0)
        unlink(draft);
    free(draft);
    return saved;
}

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
    trace_writing job = {trace, has_extension(path, ".vcd") ? KRIPKE_VCD : KRIPKE_JSON};
    return is_trace_path(path) && save_file(path, write_trace, &job);
}

static bool save_numbered(const kripke_trace *trace, const char *pattern, size_t number)
{
    const char *hole = strstr(pattern, "{}");
    if (!hole)
        return save_trace(trace, pattern);
    char *path;
    if (asprintf(&path, "%.*s%zu%s", (int)(hole - pattern), pattern, number, hole + 2) < 0) {
        complain("cannot save `%s`: %s", pattern, strerror(errno));
        return false;
    }
    bool saved = save_trace(trace, path);
    free(path);
    return saved;
}

bool save_report_traces(const kripke_report *report, const char *pattern)
{
    bool saves_all = strstr(pattern, "{}") != NULL;
    size_t found = 0;
    for (size_t i = 0; i < report->result_count + report->diagnostics.count; i++) {
        bool is_result = i < report->result_count;
        const kripke_trace *trace = is_result
                                        ? report->results[i].trace
                                        : report->diagnostics.items[i - report->result_count].trace;
        if (trace && (!found++ || saves_all) &&
            !save_numbered(trace, pattern, is_result ? report->results[i].property.number : 0))
            return false;
    }
    screen errors = screen_of(stderr);
    fflush(stdout);
    if (!found)
        print(&errors, PLAIN, "kripke: there is no trace, so `%s` was not written\n", pattern);
    else if (found > 1 && !saves_all)
        print(&errors, PLAIN,
              "kripke: `%s` has the first of %zu traces; {} in the name saves all\n", pattern,
              found);
    return true;
}
