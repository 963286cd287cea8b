#include "engine/timed/expedition_parts.h"
#include "engine/timed/extrema.h"
#include "engine/timed/usage.h"

/* ---- Setting out ---- */

static visit_result visit(void *context, unsigned worker, explorer *at, handle node)
{
    party *all = context;
    bool has_news = false;
    if (all->expedition->counts_states && explorer_sojourn(at)->stopped.count)
        all->has_met_stopwatch = true;
    if (all->edge_uses)
        note_edge_uses(at, all->edge_uses);
    if (all->keeps_time) {
        const watch *own = &all->members->watches[worker];
        if (own->goal && span_of_clock(at->zone, at->zone.size - 1).low >= own->earliest)
            return VISIT_PRUNE;
    }
    for (member *each = all->members; each < all->members + all->count; each++)
        if (member_is_open(all, each))
            has_news |= watch_visit(&each->watches[worker], each->asked, at, node);
    return has_news ? VISIT_PAUSE : VISIT_GO_ON;
}

static posse *begin_hunt(arena *arena, const workspace *check, zone_graph *graph,
                         const question *asked)
{
    query_kind kind = asked->query->kind;
    quarry sought = {.region = kind == QUERY_LEADS_TO ? asked->q : asked->p,
                     .value = kind == QUERY_POTENTIALLY_ALWAYS,
                     .tick = check->options->non_zeno ? tick_of(check) : 0};
    return posse_new(arena, graph, &sought, kind == QUERY_LEADS_TO ? asked->p : NULL,
                     check->options->threads);
}

/* For the queries that it has not answered. A cycle up to renaming need be no cycle, so hunts go
 * without; and what one of two like processes does is no credit to the other's template. */
static scalar_set_vec usable_sets(const expedition *of, const workspace *check)
{
    const timed_options *options = check->options;
    bool may_rename = !options->no_reductions && options->store != STORE_BIT_STATE &&
                      !(of->counts_states && (options->count_states || check->likeness));
    VEC(const query *) open = {0};
    vec_each (each, &of->questions) {
        const question *asked = *each;
        if (asked->is_answered || asked->owner != of)
            continue;
        may_rename &= !is_about_runs(asked);
        vec_each (taken, &asked->query->measures)
            may_rename &= taken->value != NULL;
        vec_push(of->arena, &open, asked->query);
    }
    if (!may_rename)
        return (scalar_set_vec){0};
    return check->likeness ? likeness_sets(check->likeness, open.items, open.count)
                           : check->network->scalar_sets;
}

/* The more exchanges it takes to make every renaming, the more states each one stands for. */
static uint32_t count_exchanges(const scalar_set_vec *sets)
{
    uint32_t count = 0;
    vec_each (set, sets)
        count += set->size - 1;
    return count;
}

static party *set_out(const expedition *of, const workspace *check)
{
    const timed_options *options = check->options;
    party *all = arena_new(of->arena, party);
    all->threads = options->order == SEARCH_BREADTH_FIRST ? options->threads : 1;
    all->expedition = of;
    all->keeps_time = of->keeps_time;
    all->edge_uses = of->counts_states ? options->edge_uses : NULL;
    all->graph = zone_graph_new(of->arena, of->abstraction, &check->packing, options->threads);
    all->count = of->questions.count;
    all->fleet = all->count && is_about_runs(of->questions.items[0]) ? NULL : options->fleet;
    all->known_count = all->fleet ? 1 : all->threads;
    all->members = arena_array(of->arena, member, all->count);
    bool needs_reach = of->counts_states;
    for (size_t i = 0; i < all->count; i++) {
        question *asked = of->questions.items[i];
        all->members[i] = (member){asked, .watches = arena_array(of->arena, watch, all->threads)};
        if (is_about_runs(asked))
            all->members[i].posse = begin_hunt(of->arena, check, &all->graph, asked);
        all->members[i].known = all->fleet ? arena_new(of->arena, watch) : all->members[i].watches;
        needs_reach |= !is_about_runs(asked) || asked->query->kind == QUERY_LEADS_TO;
    }
    scalar_set_vec sets = usable_sets(of, check);
    all->exchanges = count_exchanges(&sets);
    bool is_shortest = options->path == PATH_SHORTEST;
    reach_options how = {
        .order = is_shortest ? SEARCH_BREADTH_FIRST : options->order,
        .keeps_distances = is_shortest,
        .store = options->store,
        .symmetry = symmetry_new(of->arena, check->plan, &check->packing, &sets),
        .threads = all->threads,
        .fleet = all->fleet,
        .own = {.lower = NO_LIMIT, .upper = of->keeps_time ? CLOCK_LIMIT : NO_LIMIT},
        .visit = visit,
        .context = all};
    all->reach = needs_reach ? reach_new(of->arena, &all->graph, &how) : NULL;
    if (all->reach && !(all->fleet && party_load(all, check)))
        reach_start(all->reach);
    return all;
}

/* ---- Findings ---- */

static bool is_news(const sighting *seen, const code_fault **noted)
{
    bool is_new = outweighs(seen->site, *noted);
    *noted = is_new ? seen->site : *noted;
    return is_new;
}

static void note_reach_fault(workspace *check, const party *all, member *own)
{
    const sighting *seen = &all->fault;
    const code_fault *noted = all->has_noted_fault ? seen->site : NULL;
    if (is_news(seen, own ? &own->fault_noted : &noted))
        note_obstacle(check, own ? own->asked : NULL, seen->site,
                      path_begin_at(check, all->reach, seen->node, seen->action, ENDING_FAULT));
}

static void note_hunt_sighting(workspace *check, const party *all, question *asked,
                               const rider *own, const sighting *seen, const code_fault **noted,
                               ending ending)
{
    if (!is_news(seen, noted))
        return;
    timed_path *path = path_begin_at(check, all->reach, own->seed, NO_ACTION, ending);
    hunt_add_stem(own->hunt, seen->node, check->results, &path->actions);
    if (seen->action != NO_ACTION)
        vec_push(check->results, &path->actions, seen->action);
    note_obstacle(check, asked, seen->site, path);
}

void party_report_found(const party *all, workspace *check, question *asked, timed_path *path)
{
    bool rests_on_deadlock = path->ending == ENDING_STUCK || asked->p->reads_deadlock;
    if (all->graph.abstraction.merging == MERGE_HOPEFULLY && rests_on_deadlock) {
        asked->has_lost_hope = true;
        asked->owner = NULL;
    } else {
        answer_found(check, asked, path);
    }
}

static void review_hunt(workspace *check, const party *all, question *asked, rider *own)
{
    const hunt *hunted = own->hunt;
    note_hunt_sighting(check, all, asked, own, &hunted->fault, &own->fault_noted, ENDING_FAULT);
    note_hunt_sighting(check, all, asked, own, &hunted->bad_query, &own->bad_query_noted,
                       ENDING_BAD_QUERY);
    if (hunted->is_blurred)
        note_stopwatch(asked);
    if (hunted->is_found) {
        timed_path *path = path_begin_at(check, all->reach, own->seed, NO_ACTION, ENDING_LOOP);
        hunt_add_run(hunted, check->results, path);
        party_report_found(all, check, asked, path);
    }
}

static const watch *best_goal(const party *all, const member *own)
{
    const watch *best = NULL;
    for (const watch *each = own->known; each < own->known + all->known_count; each++)
        if (each->goal && (!best || each->earliest < best->earliest))
            best = each;
    return best;
}

static void review_watches(workspace *check, const party *all, member *own)
{
    note_reach_fault(check, all, own);
    for (const watch *each = own->known; each < own->known + all->known_count; each++) {
        if (each->is_blurred)
            note_stopwatch(own->asked);
        if (is_news(&each->bad_query, &own->bad_query_noted))
            note_obstacle(check, own->asked, each->bad_query.site,
                          path_begin_at(check, all->reach, each->bad_query.node, NO_ACTION,
                                        ENDING_BAD_QUERY));
    }
    const watch *best = best_goal(all, own);
    if (best && (!all->keeps_time || all->reach->is_complete))
        party_report_found(all, check, own->asked,
                           path_begin_at(check, all->reach, best->goal, NO_ACTION, ENDING_GOAL));
}

/* ---- Going on ---- */

/* Returns whether it has caught up. */
static bool advance_hunts(workspace *check, const party *all, member *own, uint64_t end)
{
    posse *riding = own->posse;
    for (watch *each = own->watches; each < own->watches + all->threads; each++) {
        vec_each (seed, &each->seeds)
            vec_push(all->expedition->arena, &riding->seeds, *seed);
        each->seeds.count = 0;
    }
    do {
        posse_advance(riding, end - check->budget->effort);
        for (rider *each = riding->riders; each < riding->riders + riding->count; each++)
            if (each->hunt && member_is_open(all, own))
                review_hunt(check, all, own->asked, each);
        if (!member_is_open(all, own) || posse_has_caught_up(riding))
            return true;
    } while (check->budget->effort < end);
    return false;
}

static void conclude(expedition *of, workspace *check, member *own)
{
    party *all = of->inner;
    if (is_measurement(own->asked) && !own->asked->error && !own->asked->doubt &&
        !conclude_measures(check, own->asked, all->reach, own->known, all->known_count))
        return;
    answer_not_found(check, own->asked);
}

static void count_states(timed_statistics *statistics, const party *all)
{
    statistics->discrete_states = all->reach->counts.states;
    statistics->count_doubt = all->has_met_stopwatch ? STOPWATCH_DOUBT
                              : all->reach->gap      ? all->reach->gap->message
                                                     : NULL;
}

/* Returns whether every query is answered. */
static bool advance_members(expedition *of, workspace *check, uint64_t share, bool *have_caught_up)
{
    party *all = of->inner;
    bool are_answered = true, needs_hope = false;
    *have_caught_up = true;
    for (member *own = all->members; own < all->members + all->count; own++) {
        if (all->reach && member_is_open(all, own))
            review_watches(check, all, own);
        if (own->posse && member_is_open(all, own))
            *have_caught_up &= advance_hunts(check, all, own, check->budget->effort + share);
        are_answered &= !member_is_open(all, own);
        needs_hope |= member_is_open(all, own) && (own->posse || own->asked->p->reads_deadlock);
    }
    /* The stored zones are widened alike, so the others may go on with the stronger cover. */
    if (!needs_hope && all->graph.abstraction.merging == MERGE_HOPEFULLY)
        all->graph.abstraction.merging = MERGE_SIMULATED;
    return are_answered;
}

/* Returns false if the ranks have agreed to stop. */
static bool advance_reach(party *all, workspace *check)
{
    uint64_t before = check->budget->effort;
    reach_advance(all->reach);
    all->effort += check->budget->effort - before;
    if (all->fleet)
        party_agree(all, check);
    else
        all->fault = all->reach->fault;
    check->stop = all->reach->stop;
    if (check->stop != STOP_NONE)
        return false;
    note_reach_fault(check, all, NULL);
    all->has_noted_fault = all->fault.site;
    return true;
}

/* Effort and time differ from rank to rank. */
static bool is_turn_over(const party *all, const workspace *check, uint64_t end)
{
    bool is_over = check->budget->effort >= end;
    return all->fleet
               ? fleet_greatest(all->fleet, is_over || checkpoint_is_due(all->fleet->checkpoints))
               : is_over;
}

bool expedition_advance(expedition *of, workspace *check, uint64_t effort)
{
    if (!of->arena) {
        of->arena = arena_open(check->budget);
        of->inner = set_out(of, check);
    }
    party *all = of->inner;
    uint64_t end = check->budget->effort + effort;
    do {
        if (all->reach && !all->reach->is_complete && !advance_reach(all, check))
            return false;
        bool have_caught_up;
        if (advance_members(of, check, effort / 4 + 1, &have_caught_up) && !of->counts_states)
            return true;
        if (all->reach && !all->reach->is_complete)
            outriders_advance(all, check);
        if (!have_caught_up || (all->reach && !all->reach->is_complete))
            continue;
        for (member *own = all->members; own < all->members + all->count; own++)
            if (member_is_open(all, own))
                conclude(of, check, own);
        if (of->counts_states && all->reach)
            count_states(check->statistics, all);
        return true;
    } while (!is_turn_over(all, check, end));
    return false;
}

void expedition_reconsider(expedition *of, workspace *check)
{
    if (!of->inner || of->inner->fleet || !check->likeness)
        return;
    scalar_set_vec sets = usable_sets(of, check);
    if (count_exchanges(&sets) <= of->inner->exchanges + 1)
        return;
    expedition_close(of, check);
    size_t kept = 0;
    vec_each (each, &of->questions)
        if (!(*each)->is_answered && (*each)->owner == of)
            of->questions.items[kept++] = *each;
    of->questions.count = kept;
}

void expedition_save(expedition *of, const workspace *check)
{
    if (of->inner && of->inner->fleet)
        party_save(of->inner, check);
}

void expedition_close(expedition *of, workspace *check)
{
    party *all = of->inner;
    for (size_t i = 0; all && i < OUTRIDER_COUNT; i++)
        outrider_close(&all->outriders[i], check);
    if (all && all->reach) {
        check->statistics->zones_explored += all->reach->counts.explored;
        check->statistics->zones_stored += all->reach->counts.stored;
        check->statistics->most_on_a_rank += all->reach->counts.most_stored;
        if (all->reach->counts.bytes_sent > check->statistics->bytes_sent)
            check->statistics->bytes_sent = all->reach->counts.bytes_sent;
    }
    for (size_t i = 0; all && i < all->count; i++) {
        uint64_t hunted = all->members[i].posse ? posse_explored(all->members[i].posse) : 0;
        check->statistics->zones_explored += hunted;
        check->statistics->zones_stored += hunted;
    }
    arena_close(of->arena);
    of->arena = NULL;
    of->inner = NULL;
}
