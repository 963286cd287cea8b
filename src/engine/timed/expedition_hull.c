/* Where discrete states have many zones, a search that keeps only the convex hull of each state's
 * zones runs beside the exact one. What it does not find, no run reaches; what it finds may be
 * spurious, and is left to the exact search. */
#include "base/stress.h"
#include "engine/timed/expedition_parts.h"

enum {
    LEAST_ZONES = UNLESS_STRESSED(512, 0),
    LEAST_ZONES_PER_STATE = UNLESS_STRESSED(4, 1),

    /* It may expand so many times more zones than the exact search while both are small, and
     * later so many times fewer. */
    PACE = 4,
    HEAD_START = 1 << 14,
};

struct hull_search {
    arena *arena;
    const party *party;
    zone_graph graph;
    reach *reach;
    watch *watches; /* by member, and then by worker */
    bool *has_hope; /* by member */
};

static watch *watches_of(const hull_search *own, size_t member)
{
    return own->watches + member * own->party->threads;
}

static visit_result visit(void *context, unsigned worker, explorer *at, handle node)
{
    const hull_search *own = context;
    bool has_news = false;
    for (size_t i = 0; i < own->party->count; i++)
        if (own->has_hope[i])
            has_news |=
                watch_visit(&watches_of(own, i)[worker], own->party->members[i].asked, at, node);
    return has_news ? VISIT_PAUSE : VISIT_GO_ON;
}

/* It gains nothing while any query needs the exact search to go to its end. */
static bool is_promising(const party *all, const workspace *check)
{
    reach_counts exact = all->reach->counts;
    if (all->has_tried_hulls || exact.stored <= LEAST_ZONES_PER_STATE * exact.states ||
        exact.stored < LEAST_ZONES || all->fleet || all->keeps_time ||
        all->expedition->counts_states || check->options->no_reductions ||
        check->options->store != STORE_EXACT)
        return false;
    for (const member *each = all->members; each < all->members + all->count; each++)
        if (member_is_open(all, each) && each->asked->query->kind > QUERY_INVARIANTLY)
            return false;
    return true;
}

static void set_out(hull_search *own, const workspace *check)
{
    const party *all = own->party;
    own->arena = arena_open(check->budget);
    own->graph = zone_graph_new(own->arena, all->graph.abstraction, &check->packing, all->threads);
    own->watches = arena_array(own->arena, watch, all->count * all->threads);
    own->has_hope = arena_array(own->arena, bool, all->count);
    for (size_t i = 0; i < all->count; i++)
        own->has_hope[i] = member_is_open(all, &all->members[i]);
    reach_options how = all->reach->options;
    how.order = SEARCH_BREADTH_FIRST;
    how.keeps_distances = false;
    how.store = STORE_CONVEX_HULL;
    how.visit = visit;
    how.context = own;
    own->reach = reach_new(own->arena, &own->graph, &how);
    reach_start(own->reach);
}

/* Returns whether any hope is left. */
static bool review(hull_search *own)
{
    const party *all = own->party;
    bool has_any = false;
    for (size_t i = 0; i < all->count; i++) {
        own->has_hope[i] &= member_is_open(all, &all->members[i]) && !own->reach->fault.site;
        for (const watch *each = watches_of(own, i); each < watches_of(own, i + 1); each++)
            own->has_hope[i] &= !each->goal && !each->bad_query.site && !each->is_blurred;
        has_any |= own->has_hope[i];
    }
    return has_any;
}

static uint64_t allowance_of(const party *all)
{
    uint64_t exact = all->reach->counts.explored;
    uint64_t early = PACE * exact < HEAD_START ? PACE * exact : HEAD_START;
    return early > exact / PACE ? early : exact / PACE;
}

typedef struct {
    hull_search *search;
    const workspace *check;
    bool has_hope;
} turn;

static void take_turn(void *argument)
{
    turn *taken = argument;
    hull_search *own = taken->search;
    if (!own->arena)
        set_out(own, taken->check);
    while ((taken->has_hope = review(own)) && !own->reach->is_complete &&
           own->reach->counts.explored < allowance_of(own->party))
        reach_advance(own->reach);
}

void party_advance_hulls(party *all, workspace *check)
{
    if (is_promising(all, check)) {
        all->has_tried_hulls = true;
        all->hulls = arena_new(all->expedition->arena, hull_search);
        all->hulls->party = all;
    }
    hull_search *own = all->hulls;
    if (!own)
        return;
    turn taken = {own, check, false};
    stop_reason reason = budget_run(check->budget, UNLIMITED_EFFORT, take_turn, &taken);
    if (reason != STOP_NONE && reason != STOP_MEMORY)
        budget_stop(check->budget, reason);
    bool has_hope = reason == STOP_NONE && taken.has_hope;
    if (has_hope && !own->reach->is_complete)
        return;
    for (size_t i = 0; has_hope && i < all->count; i++)
        if (own->has_hope[i])
            answer_not_found(check, all->members[i].asked);
    party_close_hulls(all, check);
}

void party_close_hulls(party *all, const workspace *check)
{
    const hull_search *own = all->hulls;
    if (own && own->reach) {
        check->statistics->zones_explored += own->reach->counts.explored;
        check->statistics->zones_stored += own->reach->counts.stored;
    }
    arena_close(own ? own->arena : NULL);
    all->hulls = NULL;
}
