/* Picks an abstraction for each query, gathers those that can share one, and gives the resulting
 * expeditions turns, so that a hard one starves no other. */
#include "engine/timed/timed.h"

#include "base/map.h"
#include "base/stress.h"
#include "engine/timed/expedition.h"
#include "engine/timed/extrema.h"

enum {
    FIRST_TURN_EFFORT = UNLESS_STRESSED(1 << 24, 64),
    TURN_GROWTH = 2,
};

static const uint64_t LONGEST_TURN_EFFORT = UINT64_C(1) << 48;

typedef struct {
    workspace check;
    question *questions;
    size_t count;
    VEC(expedition *) expeditions;
    map by_needs;
} campaign;

/* ---- Preparing ---- */

static question prepare_question(workspace *check, const query *read, code_vec *observed)
{
    size_t measures = read->measures.count;
    question made = {.query = read,
                     .p = probe_new(check->arena, check->plan, read->p),
                     .q = read->q ? probe_new(check->arena, check->plan, read->q) : NULL,
                     .values = arena_array(check->arena, vm_entry, measures),
                     .intervals = arena_array(check->results, interval_vec, measures),
                     .is_measured = arena_array(check->arena, bool, measures)};
    predicate_add_guards(check->arena, observed, read->p);
    predicate_add_guards(check->arena, observed, read->q);
    for (size_t i = 0; i < measures; i++) {
        if (read->measures.items[i].value) {
            made.values[i] = vm_add(check->plan->image, read->measures.items[i].value);
            vec_push(check->arena, observed, read->measures.items[i].value);
        }
    }
    return made;
}

/* A cell whose value never matters is left out of the states. */
static void plan_packing(workspace *check, const survey *data)
{
    const network *of = check->network;
    const timed_options *options = check->options;
    bool *is_dead = arena_array(check->arena, bool, of->program.cells.count);
    vec_each (each, &of->variables)
        is_dead[each->address] =
            !survey_is_live(data, each->address) &&
            (each->is_meta || !(options->no_reductions || options->count_states));
    for (uint32_t place = 0; place < check->plan->addresses.count; place++) {
        uint32_t address = check->plan->addresses.items[place];
        if (!is_dead[address])
            packing_add(check->arena, &check->packing, place, survey_cell(data, address));
    }
}

/* It has to allow for the values that renaming moves about. */
static const survey *survey_data(workspace *check, const code_vec *observed)
{
    network *surveyed = arena_copy(check->arena, check->network, sizeof(network));
    if (!check->options->no_reductions && !surveyed->scalar_sets.count)
        check->likeness = likeness_find(check->arena, check->network);
    if (check->likeness)
        surveyed->scalar_sets = likeness_sets(check->likeness, NULL, 0);
    return survey_new(check->arena, surveyed, observed->items, observed->count);
}

static void prepare(campaign *all, const query *queries)
{
    workspace *check = &all->check;
    check->plan = blueprint_new(check->arena, check->network, check->options->tier);
    code_vec observed = {0};
    all->questions = arena_array(check->arena, question, all->count);
    for (size_t i = 0; i < all->count; i++) {
        all->questions[i] = prepare_question(check, &queries[i], &observed);
        all->questions[i].number = i;
    }
    const survey *data = survey_data(check, &observed);
    check->limits = location_limits_new(check->arena, check->plan, data);
    plan_packing(check, data);
    for (size_t i = 0; i < all->count; i++)
        all->questions[i].horizon = tick_of(check);
}

/* ---- Gathering ---- */

/* Hope serves where a deadlock alone can be spurious, and not an error or a value as well. */
static merging merging_for(const workspace *check, const question *asked)
{
    bool reads_deadlock = asked->p->reads_deadlock || (asked->q && asked->q->reads_deadlock);
    if (check->plan->has_priorities || asked->has_lost_hope || asked->query->kind == QUERY_BOUNDS)
        return MERGE_EQUIVALENT;
    if (!reads_deadlock)
        return is_about_runs(asked) ? MERGE_HOPEFULLY : MERGE_SIMULATED;
    bool is_plain = asked->query->kind <= QUERY_INVARIANTLY && !asked->p->may_fault;
    return is_plain ? MERGE_HOPEFULLY : MERGE_EQUIVALENT;
}

static clock_demands demands_of(const workspace *check, const question *asked)
{
    clock_demands demands = {0};
    const query *read = asked->query;
    demand_predicate(check->arena, &demands, check->limits, read->p, sought_value(asked));
    /* Whether p lasts, or is met on the way to a fault, depends on where it is false too. */
    if (is_measurement(asked) || is_about_runs(asked) || asked->p->may_fault)
        demand_predicate(check->arena, &demands, check->limits, read->p, !sought_value(asked));
    for (int value = 0; read->q && value < 2; value++)
        demand_predicate(check->arena, &demands, check->limits, read->q, value);
    demand_measures(check, &demands, asked);
    return demands;
}

/* Queries that keep the same clocks alive cost little more together than each does alone. */
static uint64_t key_of(const workspace *check, const clock_demands *demands, merging merges)
{
    uint64_t key = merges;
    map seen = {0};
    vec_each (limit, &demands->limits)
        if (!map_insert(check->arena, &seen, limit->clock)->number++)
            key += scramble(limit->clock);
    return key >> 2 ^ merges;
}

static expedition *add_expedition(campaign *all, merging merges)
{
    expedition *made = arena_new(all->check.arena, expedition);
    made->abstraction = (abstraction){all->check.limits, .merging = merges};
    vec_push(all->check.arena, &all->expeditions, made);
    return made;
}

static expedition *shared_expedition(campaign *all, const clock_demands *demands, merging merges)
{
    map_value *known =
        map_insert(all->check.arena, &all->by_needs, key_of(&all->check, demands, merges));
    const expedition *found = known->pointer;
    if (!found || found->abstraction.merging != merges)
        known->pointer = add_expedition(all, merges);
    return known->pointer;
}

/* The search for a deadlock sees all that can be reached, and hunts would only hold that up. */
static expedition *deadlock_expedition(const campaign *all, const clock_demands *demands)
{
    const map_value *known =
        map_find(&all->by_needs, key_of(&all->check, demands, MERGE_HOPEFULLY));
    expedition *found = known ? known->pointer : NULL;
    if (!found || found->abstraction.merging != MERGE_HOPEFULLY)
        return NULL;
    vec_each (each, &found->questions)
        if (is_about_runs(*each))
            return NULL;
    return found;
}

static void enlist(campaign *all, question *asked, bool may_share)
{
    workspace *check = &all->check;
    query_kind kind = asked->query->kind;
    clock_demands demands = demands_of(check, asked);
    merging merges = merging_for(check, asked);
    bool keeps_time = check->options->path == PATH_FASTEST &&
                      check->options->store == STORE_EXACT && kind <= QUERY_INVARIANTLY;
    may_share &= !keeps_time && kind != QUERY_POTENTIALLY_ALWAYS && kind != QUERY_EVENTUALLY;
    /* An expedition that hunts is never saved. */
    may_share &= !(check->options->fleet && is_about_runs(asked));
    /* A horizon is of one query, and the hunt for growth needs the graph to itself. */
    vec_each (each, &asked->query->measures)
        may_share &= each->value != NULL;

    expedition *joined =
        may_share && merges == MERGE_SIMULATED ? deadlock_expedition(all, &demands) : NULL;
    if (!joined)
        joined = may_share ? shared_expedition(all, &demands, merges) : add_expedition(all, merges);
    joined->keeps_time = keeps_time;
    asked->owner = joined;
    vec_push(check->arena, &joined->questions, asked);
    vec_each (limit, &demands.limits)
        vec_push(check->arena, &joined->abstraction.everywhere.limits, *limit);
    vec_each (each, &demands.diagonals)
        vec_push(check->arena, &joined->abstraction.everywhere.diagonals, *each);
}

/* Why the engine cannot take the query on, or NULL. */
static const char *objection_to(const workspace *check, const question *asked)
{
    if (check->options->store != STORE_EXACT && asked->query->kind > QUERY_INVARIANTLY)
        return "an approximate store serves only A[] and E<>";
    return fleet_is_spread(check->options->fleet) && is_about_runs(asked) ? NOT_SPREAD : NULL;
}

/* Those that can join any other go last. */
static void enlist_all(campaign *all)
{
    for (int is_late = 0; is_late < 2; is_late++) {
        for (question *asked = all->questions; asked < all->questions + all->count; asked++) {
            if ((merging_for(&all->check, asked) == MERGE_SIMULATED) != is_late)
                continue;
            const char *objection = objection_to(&all->check, asked);
            if (objection)
                answer_unknown(&all->check, asked, objection);
            else
                enlist(all, asked, true);
        }
    }
}

/* ---- Turns ---- */

typedef struct {
    workspace *check;
    expedition *expedition;
    uint64_t effort;
    bool has_ended;
} turn;

static void take_turn(void *argument)
{
    turn *taken = argument;
    taken->has_ended = expedition_advance(taken->expedition, taken->check, taken->effort);
}

static void save_expeditions(campaign *all)
{
    vec_each (each, &all->expeditions)
        if (*each)
            expedition_save(*each, &all->check);
}

/* Saves what is due after a turn that ended for `reason`, and returns the reason to stop for. A
 * rank that has stopped by itself cannot ask the others to save. */
static stop_reason mind_checkpoints(campaign *all, stop_reason reason)
{
    fleet *among = all->check.options->fleet;
    if (reason != STOP_NONE && (fleet_is_spread(among) || !stop_is_resumable(reason)))
        return reason;
    reason = reason == STOP_NONE ? all->check.stop : reason;
    if (among->checkpoints &&
        (reason != STOP_NONE || fleet_greatest(among, checkpoint_is_due(among->checkpoints))))
        save_expeditions(all);
    return reason;
}

/* Returns whether it has ended. On one rank, one that runs out of memory leaves that to the
 * others. */
static bool give_turn(campaign *all, expedition *moved, uint64_t effort)
{
    workspace *check = &all->check;
    turn taken = {check, moved, effort, false};
    check->turn_began = clock_seconds();
    stop_reason reason = budget_run(check->budget, UNLIMITED_EFFORT, take_turn, &taken);
    if (taken.has_ended)
        expedition_close(moved, check);
    if (check->options->fleet)
        reason = mind_checkpoints(all, reason);
    if (reason != STOP_NONE)
        expedition_close(moved, check);
    bool has_ended = reason != STOP_NONE || taken.has_ended;
    if (reason != STOP_NONE &&
        (reason != STOP_MEMORY || moved->counts_states || fleet_is_spread(check->options->fleet)))
        budget_stop(check->budget, reason);
    double seconds = clock_seconds() - check->turn_began;
    check->turn_began += seconds;
    vec_each (each, &moved->questions) {
        question *asked = *each;
        if (!asked->owner || asked->owner == moved)
            asked->seconds += seconds;
        bool is_left = has_ended && asked->owner == moved && !asked->is_answered;
        if (is_left && reason == STOP_MEMORY)
            answer_unknown(check, asked, "the memory limit was reached");
        else if (is_left || !asked->owner)
            enlist(all, asked, false);
    }
    expedition_reconsider(moved, check);
    return has_ended;
}

static void close_expeditions(void *resource)
{
    campaign *all = resource;
    vec_each (each, &all->expeditions)
        if (*each)
            expedition_close(*each, &all->check);
}

void timed_check(arena *results, const network *of, const query *queries, size_t count,
                 const timed_options *options, timed_statistics *statistics)
{
    budget *budget = arena_budget(results);
    arena *scratch = arena_open_scratch(budget);
    campaign *all = arena_new(scratch, campaign);
    *all = (campaign){{scratch, results, budget, of, options, .statistics = statistics},
                      .count = count};
    budget->progress = (progress){.phase = "exploring zones"};
    double began = clock_seconds();
    prepare(all, queries);
    all->check.turn_began = clock_seconds();
    arena_defer(scratch, close_expeditions, all);
    for (size_t i = 0; i < count; i++)
        all->questions[i].seconds = all->check.turn_began - began;
    enlist_all(all);
    if ((options->count_states || options->edge_uses) && options->store == STORE_EXACT)
        shared_expedition(all, &(clock_demands){0},
                          all->check.plan->has_priorities ? MERGE_EQUIVALENT : MERGE_SIMULATED)
            ->counts_states = true;

    bool has_more = true;
    for (uint64_t effort = FIRST_TURN_EFFORT; has_more;
         effort *= effort < LONGEST_TURN_EFFORT ? TURN_GROWTH : 1) {
        has_more = false;
        for (size_t i = 0; i < all->expeditions.count; i++) {
            if (all->expeditions.items[i] && give_turn(all, all->expeditions.items[i], effort))
                all->expeditions.items[i] = NULL;
            has_more |= all->expeditions.items[i] != NULL;
        }
    }
    arena_close(scratch);
}
