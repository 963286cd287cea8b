/* Two searches run beside the exact one, on a share of its work, and each can settle a query on
 * reachability one way.
 *
 * One keeps only the convex hull of the zones of each discrete state: what it does not find, no run
 * reaches. The other walks at random, and comes upon goals that are too deep for levels. */
#include "base/stress.h"
#include "engine/timed/expedition_parts.h"

enum {
    LEAST_ZONES_FOR_HULLS = UNLESS_STRESSED(512, 1),
    LEAST_ZONES_PER_STATE = UNLESS_STRESSED(4, 1),

    /* Hulls get so many times the effort of the exact search while that is small, and later so
     * many times less. */
    HULL_PACE = 4,
    HULL_HEAD_START = 1 << 21,

    /* Until then, the shorter run that the exact search may find is worth waiting for. */
    LEAST_ZONES_FOR_WALKS = UNLESS_STRESSED(1 << 15, 4),
    WALK_PACE = UNLESS_STRESSED(32, 1),

    /* One round may take this much more effort than the exact search has had in all. */
    PATIENCE = 1 << 24,
};

static watch *watches_of(const outrider *own, size_t member)
{
    return own->watches + member * own->party->threads;
}

static visit_result visit(void *context, unsigned worker, explorer *at, handle node)
{
    const outrider *own = context;
    bool has_news = false;
    for (size_t i = 0; i < own->party->count; i++)
        if (own->has_hope[i])
            has_news |=
                watch_visit(&watches_of(own, i)[worker], own->party->members[i].asked, at, node);
    return has_news ? VISIT_PAUSE : VISIT_GO_ON;
}

static bool seeks_goal(const party *all, const member *own)
{
    return member_is_open(all, own) && own->asked->query->kind <= QUERY_INVARIANTLY;
}

/* Hulls gain nothing while any query needs the exact search to go to its end. */
static bool is_promising(const party *all, const timed_options *options, store_kind kind)
{
    reach_counts exact = all->reach->counts;
    if (all->fleet || all->keeps_time || all->expedition->counts_states ||
        options->store != STORE_EXACT)
        return false;
    if (kind == STORE_NOTHING)
        return options->may_walk && exact.stored >= LEAST_ZONES_FOR_WALKS;
    bool is_crowded = exact.stored >= LEAST_ZONES_FOR_HULLS &&
                      exact.stored > LEAST_ZONES_PER_STATE * exact.states;
    for (const member *each = all->members; is_crowded && each < all->members + all->count; each++)
        if (member_is_open(all, each) && !seeks_goal(all, each))
            return false;
    return is_crowded && !options->no_reductions;
}

static uint64_t allowance_of(const outrider *own)
{
    uint64_t exact = own->party->effort;
    if (own->kind == STORE_NOTHING)
        return exact / WALK_PACE;
    uint64_t early = HULL_PACE * exact < HULL_HEAD_START ? HULL_PACE * exact : HULL_HEAD_START;
    return early > exact / HULL_PACE ? early : exact / HULL_PACE;
}

static void set_out(outrider *own)
{
    const party *all = own->party;
    own->arena = arena_open(arena_budget(all->expedition->arena));
    own->graph =
        zone_graph_new(own->arena, all->graph.abstraction, all->graph.packing, all->threads);
    own->watches = arena_array(own->arena, watch, all->count * all->threads);
    own->has_hope = arena_array(own->arena, bool, all->count);
    for (size_t i = 0; i < all->count; i++)
        own->has_hope[i] = seeks_goal(all, &all->members[i]);
    reach_options how = all->reach->options;
    how.order = SEARCH_BREADTH_FIRST;
    how.keeps_distances = false;
    how.store = own->kind;
    how.symmetry = own->kind == STORE_NOTHING ? NULL : how.symmetry;
    how.visit = visit;
    how.context = own;
    own->reach = reach_new(own->arena, &own->graph, &how);
    reach_start(own->reach);
}

/* Returns whether it may still settle the member's query. */
static bool review_hulls(const outrider *own, workspace *check, size_t member)
{
    bool has_hope = !own->reach->fault.site;
    for (const watch *each = watches_of(own, member); each < watches_of(own, member + 1); each++)
        has_hope &= !each->goal && !each->bad_query.site && !each->is_blurred;
    if (has_hope && own->reach->is_complete)
        answer_not_found(check, own->party->members[member].asked);
    return has_hope && !own->reach->is_complete;
}

/* The exact search may yet find a run that is beyond doubt. */
static bool review_walks(const outrider *own, workspace *check, size_t member)
{
    handle goal = watches_of(own, member)->goal;
    timed_path *path = goal ? path_begin_at(check, own->reach, goal, NO_ACTION, ENDING_GOAL) : NULL;
    if (path && !doubt_about(check, path))
        party_report_found(own->party, check, own->party->members[member].asked, path);
    return !goal && !own->reach->is_complete;
}

/* Returns whether it may still settle any. */
static bool review(outrider *own, workspace *check)
{
    bool has_hope = false;
    for (size_t i = 0; i < own->party->count; i++) {
        own->has_hope[i] =
            own->has_hope[i] && member_is_open(own->party, &own->party->members[i]) &&
            (own->kind == STORE_NOTHING ? review_walks : review_hulls)(own, check, i);
        has_hope |= own->has_hope[i];
    }
    return has_hope;
}

static void ride(void *argument)
{
    outrider *own = argument;
    if (own->arena)
        reach_advance(own->reach);
    else
        set_out(own);
}

/* One that runs out of memory or of patience leaves the rest to the exact search. That may never
 * come to the state in which it has met, say, a function that does not end. */
static void give_share(outrider *own, workspace *check)
{
    while (!own->arena || own->effort < allowance_of(own)) {
        uint64_t before = check->budget->effort;
        stop_reason reason = budget_run(check->budget, PATIENCE + own->party->effort, ride, own);
        own->effort += check->budget->effort - before + 1;
        if (reason != STOP_NONE && reason != STOP_MEMORY && reason != STOP_ALLOWANCE)
            budget_stop(check->budget, reason);
        if (reason != STOP_NONE || !review(own, check)) {
            outrider_close(own, check);
            return;
        }
    }
}

void outriders_advance(party *all, workspace *check)
{
    static const store_kind KINDS[OUTRIDER_COUNT] = {STORE_CONVEX_HULL, STORE_NOTHING};
    for (size_t i = 0; i < OUTRIDER_COUNT; i++) {
        outrider *own = &all->outriders[i];
        bool has_given_up = own->party && !own->arena;
        if (has_given_up || (!own->party && !is_promising(all, check->options, KINDS[i])))
            continue;
        own->party = all;
        own->kind = KINDS[i];
        give_share(own, check);
    }
}

void outrider_close(outrider *own, const workspace *check)
{
    if (own->reach) {
        check->statistics->zones_explored += own->reach->counts.explored;
        check->statistics->zones_stored += own->reach->counts.stored;
    }
    arena_close(own->arena);
    own->arena = NULL;
    own->reach = NULL;
}
