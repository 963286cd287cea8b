/* `kripke check`. */
#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "cli/abstraction.h"
#include "cli/assumption.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/explain.h"
#include "cli/junit.h"
#include "cli/paths.h"
#include "cli/results.h"
#include "cli/save.h"
#include "cli/show.h"

static kripke_status check_and_show(kripke_model *model, const options *given)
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
    size_t most_results = own_count + given->properties.count + given->never.count +
                          given->non_progress + given->stuck;
    return display_check(model, checking, most_results, given);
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
    const screen out = screen_of(stdout);
    const kripke_report *report = kripke_get_report(model);
    show_diagnostics(report->diagnostics, 0, given->json);
    kripke_status status = loaded == KRIPKE_OK ? check_and_show(model, given) : loaded;
    if (given->ranks && given->ranks->own)
        return exit_code_of(status); /* rank 0 writes the files */

    bool has_verdicts = loaded == KRIPKE_OK && (status == KRIPKE_OK || status == KRIPKE_STOPPED);
    bool is_written = !given->json || kripke_write_report(report, stdout);
    if (!is_written && !ferror(stdout))
        complain("there is no memory for the report");
    for (size_t i = 0; !given->json && given->statistics && i < report->statistic_count; i++)
        print(&out, PLAIN, "%s: %" PRIu64 "\n", report->statistics[i].name,
              report->statistics[i].value);
    if (!given->json && has_verdicts)
        show_summary(&out, report);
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
