#include "check/docket.h"

#include <unistd.h>

#include "check/machine.h"

void docket_settle(docket *of, kripke_result *result, verdict found)
{
    static const kripke_verdict VERDICTS[] = {[VERDICT_UNKNOWN] = KRIPKE_UNKNOWN,
                                              [VERDICT_HOLDS] = KRIPKE_HOLDS,
                                              [VERDICT_FAILS] = KRIPKE_FAILS,
                                              [VERDICT_ERROR] = KRIPKE_ERROR,
                                              [VERDICT_VALUE] = KRIPKE_VALUE};
    result->verdict = VERDICTS[found];
    of->is_settled[result - of->results] = true;
    of->settled_count++;
    of->failed_count += found == VERDICT_FAILS;
    const kripke_check_options *given = of->options;
    if (given->on_result && given->results_as_found)
        given->on_result(result, given->context);
    for (size_t *next = &of->delivered_count; *next < of->count && of->is_settled[*next]; ++*next)
        if (given->on_result && !given->results_as_found)
            given->on_result(&of->results[*next], given->context);
}

void docket_announce(docket *of, const kripke_trace *trace)
{
    model_attach_trace(of->model, trace);
    kripke_diagnostics all = outlet_diagnostics(&of->model->checked);
    for (size_t *next = &of->announced_count; *next < all.count; ++*next)
        if (of->options->on_warning)
            of->options->on_warning(&all.items[*next], of->options->context);
}

void docket_add_idle_part(docket *of, kripke_idle_part added)
{
    vec_push(of->arena, &of->idle_parts, added);
    of->model->report.idle_parts = of->idle_parts.items;
    of->model->report.idle_part_count = of->idle_parts.count;
}

const char *docket_process_option(const docket *of)
{
    const kripke_check_options *given = of->options;
    return given->weak_fairness  ? "--weak-fairness"
           : given->non_progress ? "--non-progress"
           : given->stuck        ? "--stuck"
           : given->coverage     ? "--coverage"
                                 : NULL;
}

unsigned docket_threads(const docket *of)
{
    const kripke_check_options *given = of->options;
    if (given->threads)
        return given->threads;
    size_t cores = machine_cores();
    if (!given->ranks || given->ranks->on_this_machine < 2)
        return (unsigned)cores;
    size_t share = (size_t)sysconf(_SC_NPROCESSORS_ONLN) / given->ranks->on_this_machine;
    return (unsigned)(share > cores ? cores : share ? share : 1);
}

vm_tier docket_tier(const docket *of)
{
    static const vm_tier TIERS[] = {[KRIPKE_TIER_AUTOMATIC] = TIER_AUTOMATIC,
                                    [KRIPKE_TIER_INTERPRETED] = TIER_INTERPRETED,
                                    [KRIPKE_TIER_NATIVE] = TIER_NATIVE};
    return TIERS[of->options->tier];
}
