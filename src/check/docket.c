#include "check/docket.h"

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
    for (size_t *next = &of->delivered_count; *next < of->count && of->is_settled[*next]; ++*next)
        if (of->options->on_result)
            of->options->on_result(&of->results[*next], of->options->context);
}

void docket_announce(docket *of, const kripke_trace *trace)
{
    model_attach_trace(of->model, trace);
    kripke_diagnostics all = outlet_diagnostics(&of->model->checked);
    for (size_t *next = &of->announced_count; *next < all.count; ++*next)
        if (of->options->on_warning)
            of->options->on_warning(&all.items[*next], of->options->context);
}
