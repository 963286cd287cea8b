/* `kripke graph`. */
#include <inttypes.h>
#include <limits.h>

#include "cli/abstraction.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/replace.h"
#include "cli/show.h"

typedef struct {
    kripke_model *model;
    const options *given;
    kripke_status status;
    kripke_graph_size size;
} unfolding;

static saving write_graph(FILE *file, void *context)
{
    unfolding *job = context;
    const options *given = job->given;
    kripke_graph_options wanted = {
        .observed = given->observed.items,
        .observed_count = given->observed.count,
        .abstraction = abstraction_of(given),
        .most_states = given->most_states.value,
        .threads = given->threads.value < UINT_MAX ? (unsigned)given->threads.value : UINT_MAX};
    kripke_graph_format format = given->output ? graph_format_of(given->output) : KRIPKE_GRAPH_DOT;
    job->status = kripke_write_graph(job->model, &wanted, format, file, &job->size);
    return job->status == KRIPKE_OK ? SAVING_DONE : SAVING_ABANDONED;
}

exit_code run_graph(kripke_model *model, kripke_status loaded, const options *given)
{
    unfolding job = {model, given, .status = loaded};
    bool is_saved =
        loaded == KRIPKE_OK && (given->output ? save_file(given->output, write_graph, &job)
                                              : write_graph(stdout, &job) == SAVING_DONE);
    show_diagnostics(kripke_get_report(model)->diagnostics, 0, false);
    if (job.status == KRIPKE_STOPPED)
        complain("the graph is not complete, so nothing was written");
    if (!is_saved)
        return job.status == KRIPKE_OK ? EXIT_BAD_INPUT : exit_code_of(job.status);
    screen out = screen_of(stdout);
    if (given->output)
        print(&out, PLAIN, "%s: %s%" PRIu64 " state%s, %" PRIu64 " transition%s\n", given->output,
              job.size.has_zones ? "the zone graph, with " : "", job.size.states,
              job.size.states == 1 ? "" : "s", job.size.transitions,
              job.size.transitions == 1 ? "" : "s");
    return EXIT_HOLDS;
}
