/* The flow of a check of a timed network. */
#include <inttypes.h>

#include "check/docket.h"
#include "check/explain/explain.h"
#include "check/timed/coverage.h"
#include "check/timed/form.h"
#include "check/timed/settle.h"
#include "check/untimed/untimed.h"
#include "engine/timed/timed.h"
#include "store/fleet.h"

static bool must_count(const docket *asked)
{
    return asked->options->count_states && !asked->model->report.states;
}

static void run_engine(void *argument)
{
    static const search_order ORDERS[] = {[KRIPKE_SEARCH_DEFAULT] = SEARCH_BREADTH_FIRST,
                                          [KRIPKE_BREADTH_FIRST] = SEARCH_BREADTH_FIRST,
                                          [KRIPKE_DEPTH_FIRST] = SEARCH_DEPTH_FIRST,
                                          [KRIPKE_RANDOM_DEPTH_FIRST] = SEARCH_RANDOM_DEPTH_FIRST};
    static const path_wish WISHES[] = {[KRIPKE_TRACE_DEFAULT] = PATH_SOME,
                                       [KRIPKE_TRACE_SOME] = PATH_SOME,
                                       [KRIPKE_TRACE_SHORTEST] = PATH_SHORTEST,
                                       [KRIPKE_TRACE_FASTEST] = PATH_FASTEST};
    static const store_kind STORES[] = {[KRIPKE_EXACT] = STORE_EXACT,
                                        [KRIPKE_BIT_STATE] = STORE_BIT_STATE,
                                        [KRIPKE_CONVEX_HULL] = STORE_CONVEX_HULL};
    hearing *held = argument;
    const kripke_check_options *wanted = held->docket->options;
    timed_options options = {.order = ORDERS[wanted->search],
                             .path = WISHES[wanted->trace_kind],
                             .store = STORES[wanted->approximation],
                             .tier = docket_tier(held->docket),
                             .threads = docket_threads(held->docket),
                             .non_zeno = wanted->non_zeno,
                             .may_walk = wanted->search == KRIPKE_SEARCH_DEFAULT &&
                                         WISHES[wanted->trace_kind] == PATH_SOME,
                             .no_reductions = wanted->no_reductions,
                             .count_states = must_count(held->docket),
                             .fleet = held->docket->fleet,
                             .edge_uses = held->edge_uses,
                             .on_outcome = settle_outcome,
                             .on_fault = settle_fault,
                             .context = held};
    timed_check(held->docket->arena, held->network, held->queries.items, held->queries.count,
                &options, &held->statistics);
    budget *budget = &held->docket->model->budget;
    budget_require(budget, held->answered_count == held->queries.count,
                   "an engine ended without a verdict");

    /* The engine goes on if there is no memory to put an answer into words. */
    if (held->docket->settled_count < held->docket->count)
        budget_stop(budget, STOP_MEMORY);
}

/* Settles the queries that the engine cannot take, and lists the others. */
static void sort_queries(hearing *held)
{
    docket *asked = held->docket;
    for (uint32_t i = 0; i < asked->count; i++) {
        const query *meant = asked->meanings[i];
        if (asked->is_settled[i])
            continue;
        if (meant->kind == QUERY_MALFORMED || meant->kind == QUERY_UNSUPPORTED) {
            asked->results[i].reason = meant->reason;
            docket_settle(asked, &asked->results[i],
                          meant->kind == QUERY_MALFORMED ? VERDICT_ERROR : VERDICT_UNKNOWN);
        } else {
            vec_push(asked->arena, &held->queries, *meant);
            vec_push(asked->arena, &held->places, i);
        }
    }
}

/* What only a search of all states can tell. */
static void report_census(const hearing *held)
{
    docket *asked = held->docket;
    diagnostics *messages = &asked->model->messages;
    const char *doubt = held->statistics.count_doubt;
    if (must_count(asked) && doubt)
        diagnose(messages, SEVERITY_WARNING, (span){0}, "the states cannot be counted: %s", doubt);
    else if (must_count(asked))
        asked->model->report.states =
            arena_format(asked->arena, "%" PRIu64, held->statistics.discrete_states);
    if (held->edge_uses && doubt)
        diagnose(messages, SEVERITY_WARNING, (span){0}, "what never runs is not known: %s", doubt);
    else if (held->edge_uses)
        report_network_coverage(asked, held->edge_uses);
}

static void verify_network(docket *asked)
{
    enum {
        STATISTIC_COUNT = 4,
        FLEET_STATISTICS = 2,
    };
    kripke_model *model = asked->model;
    hearing held = {.docket = asked, .network = model->system};
    verify_untimed(asked);
    sort_queries(&held);
    if (asked->options->coverage && !model->report.coverage)
        held.edge_uses = edge_uses_new(asked->arena, held.network);
    if (!held.queries.count && !must_count(asked) && !held.edge_uses)
        return;

    kripke_statistic *statistics = arena_array(asked->arena, kripke_statistic, STATISTIC_COUNT);
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, run_engine, &held);
    statistics[0] = (kripke_statistic){"zones_explored", held.statistics.zones_explored};
    statistics[1] = (kripke_statistic){"zones_stored", held.statistics.zones_stored};
    statistics[2] = (kripke_statistic){"most_on_a_rank", held.statistics.most_on_a_rank};
    statistics[3] = (kripke_statistic){"bytes_sent", held.statistics.bytes_sent};
    model->report.statistics = statistics;
    model->report.statistic_count =
        STATISTIC_COUNT - (fleet_is_spread(asked->fleet) ? 0 : FLEET_STATISTICS);
    if (reason != STOP_NONE)
        budget_stop(&model->budget, reason);
    report_census(&held);
}

const form TIMED_FORM = {.engines = (const char *const[]){"zones", "explicit", "bdd", "bmc", "kind",
                                                          "ic3", "cegar", NULL},
                         .verify = verify_network,
                         .has_processes = true,
                         .simulation = &TIMED_SIMULATION,
                         .unfold = unfold_network,
                         .spell_out = spell_out_network,
                         .export_circuit = export_untimed,
                         .has_zones = network_has_clocks};
