#include "evidence/timed_legs.h"

#include <string.h>

#include "evidence/timed_zones.h"

enum {
    MOST_WIDENINGS = 3
};

typedef struct {
    arena *arena;
    const stage *stage;
    const staged_query *asked;
    zone_view view; /* in a scratch arena for each leg */
} surveyor;

static void add_all(arena *arena, federation *to, federation added)
{
    vec_each (member, &added)
        federation_add(arena, to, *member);
}

/* ---- Endings ---- */

static federation where_code_faults(zone_view *view, vm_entry entry, zone within)
{
    constraint_vec *emitted = &view->composer->observed;
    mishap fault = {0};
    emitted->count = 0;
    composer_evaluate(view->composer, entry, emitted, &fault);
    federation found = federation_of(view->arena, within);
    found.count =
        fault.site && view_constrain(view, found.items[0], emitted->items, emitted->count);
    return found;
}

static federation where_probe_faults(zone_view *view, const probe *asked, zone within)
{
    if (!asked || asked->op == PREDICATE_DEADLOCK)
        return (federation){0};
    if (asked->op == PREDICATE_GUARD)
        return where_code_faults(view, asked->guard, within);
    federation found = where_probe_faults(view, asked->left, within);
    if (found.count || asked->op == PREDICATE_NOT)
        return found;
    federation undecided = view_where(view, asked->left, asked->op == PREDICATE_AND, within);
    vec_each (piece, &undecided)
        add_all(view->arena, &found, where_probe_faults(view, asked->right, *piece));
    return found;
}

static federation where_goal(surveyor *by, zone within)
{
    if (!by->asked || !by->asked->target)
        return federation_of(by->view.arena, within);
    return view_where(&by->view, by->asked->target, by->asked->value, within);
}

static federation where_query_faults(surveyor *by, zone within)
{
    zone_view *view = &by->view;
    federation found = where_probe_faults(view, by->asked->p, within);
    add_all(view->arena, &found, where_probe_faults(view, by->asked->q, within));
    vec_each (entry, &by->asked->measures)
        if (where_code_faults(view, *entry, within).count)
            add_all(view->arena, &found, where_goal(by, within));
    return found;
}

static federation where_it_ends(surveyor *by, ending how, zone within)
{
    if (how == ENDING_BAD_QUERY)
        return where_query_faults(by, within);
    if (!ending_has_region(how))
        return where_goal(by, within);
    federation lasting = view_lasting(&by->view, by->asked->target, by->asked->value, within);
    if (how == ENDING_IDLE)
        return lasting;
    federation stuck = view_deadlocked(&by->view, within);
    return federation_intersection(by->view.arena, &lasting, &stuck);
}

/* ---- Forwards ---- */

static void require_possible(const surveyor *by, bool is_possible)
{
    budget_require(arena_budget(by->arena), is_possible, "no delays make a path a run");
}

static void meet_invariant(const surveyor *by, zone of)
{
    const sojourn *stay = &by->view.composer->sojourn;
    require_possible(by,
                     view_constrain(&by->view, of, stay->invariant.items, stay->invariant.count));
}

/* Takes `entry` over. */
static zone reach_from(const surveyor *by, zone entry)
{
    meet_invariant(by, entry);
    view_delay(&by->view, entry, &by->view.composer->sojourn);
    if (zone_shed_large(entry))
        meet_invariant(by, entry);
    return entry;
}

static leg leg_new(surveyor *by, zone reach, federation exits, bool is_confined)
{
    leg made = {.reach = reach, .is_urgent = by->view.composer->sojourn.is_urgent};
    if (is_confined) {
        federation barred = federation_of(by->view.arena, reach), inside = where_goal(by, reach);
        federation_subtract(by->view.arena, &barred, &inside);
        federation_subtract(by->view.arena, &exits, &barred);
        made.barred = federation_clone(by->arena, &barred);
    }
    require_possible(by, exits.count);
    made.exits = federation_clone(by->arena, &exits);
    return made;
}

static leg leg_with_action(surveyor *by, zone reach, action_id action, bool is_confined)
{
    federation exits = takeable_within(by->view.arena, by->stage, action, reach);
    leg made = leg_new(by, reach, exits, is_confined);
    vec_each (reset, &stage_fire(by->stage, action)->resets)
        vec_push(by->arena, &made.resets, *reset);
    return made;
}

/* The hull is enough: it is the backward pass that has to be exact. */
static zone entry_after(arena *arena, const leg *left)
{
    zone entry = zone_clone(arena, left->exits.items[0]);
    vec_each (member, &left->exits)
        zone_hull(entry, *member);
    vec_each (reset, &left->resets)
        zone_reset(entry, reset->clock, reset->value);
    return entry;
}

static zone next_reach(const surveyor *by, const leg_vec *legs)
{
    return reach_from(by, legs->count ? entry_after(by->arena, &vec_last(legs))
                                      : zone_new(by->arena, by->stage->clock_count));
}

leg_vec legs_of_run(arena *arena, const stage *on, const staged_query *asked, const timed_run *run)
{
    surveyor by = {arena, on, asked, {.composer = on->composer}};
    leg_vec legs = {0};
    for (size_t i = 0; i < run->visits.count; i++) {
        const visit *at = &run->visits.items[i];
        by.view.arena = arena_open_scratch(arena_budget(arena));
        stage_visit(on, at->state);
        zone reach = at->zone.bounds ? at->zone : next_reach(&by, &legs);
        if (run->trigger_delay && i == run->trigger) {
            vec_push(arena, &legs,
                     leg_new(&by, reach, view_where(&by.view, asked->p, true, reach), false));
            reach = next_reach(&by, &legs);
        }
        bool is_confined = ending_has_region(run->ending) && i >= run->trigger;
        vec_push(arena, &legs,
                 at->action != NO_ACTION
                     ? leg_with_action(&by, reach, at->action, is_confined)
                     : leg_new(&by, reach, where_it_ends(&by, run->ending, reach), is_confined));
        arena_close(by.view.arena);
    }
    return legs;
}

/* Turns `entry` into that of the next round. */
static leg_vec round_from(surveyor *by, const timed_run *run, zone *entry)
{
    leg_vec legs = {0};
    for (size_t i = run->loop; i < run->visits.count; i++) {
        by->view.arena = arena_open_scratch(arena_budget(by->arena));
        stage_visit(by->stage, run->visits.items[i].state);
        zone reach = reach_from(by, *entry);
        zone_free(reach, by->stage->clock_count);
        vec_push(by->arena, &legs, leg_with_action(by, reach, run->visits.items[i].action, true));
        *entry = entry_after(by->arena, &vec_last(&legs));
        arena_close(by->view.arena);
    }
    return legs;
}

static void drop_broken_bounds(zone of, zone by)
{
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 0; j < of.size; j++)
            if (zone_row(by, i)[j] > zone_row(of, i)[j])
                zone_row(of, i)[j] = i ? UNBOUNDED : AT_MOST_ZERO;
    zone_close(of);
}

/* The start is widened until rounds stay within it. Fixed points over all valuations would come
 * in far more pieces. */
leg_vec legs_of_loop(arena *arena, const stage *on, const staged_query *asked, const timed_run *run,
                     const leg *closing)
{
    surveyor by = {arena, on, asked, {.composer = on->composer}};
    zone start = zone_of_all(arena, on->clock_count + 1), entry = entry_after(arena, closing);
    for (uint32_t i = 0; i < entry.size; i++)
        memcpy(zone_row(start, i), zone_row(entry, i), entry.size * sizeof(bound));
    zone_free(start, on->clock_count);
    for (int widenings = 0;; widenings++) {
        zone again = zone_clone(arena, start);
        leg_vec legs = round_from(&by, run, &again);
        if (zone_includes(start, again))
            return legs;
        if (widenings < MOST_WIDENINGS)
            drop_broken_bounds(start, again);
        else
            start = zone_of_all(arena, start.size);
    }
}

/* ---- Backwards ---- */

federation leg_exits_into(arena *arena, const leg *of, const federation *next)
{
    federation before = federation_clone(arena, next);
    for (size_t i = of->resets.count; i--;) {
        clock_reset reset = of->resets.items[i];
        federation_constrain(&before, (constraint){reset.clock, 0, bound_new(reset.value, false)});
        federation_constrain(&before, (constraint){0, reset.clock, bound_new(-reset.value, false)});
        vec_each (member, &before)
            zone_free(*member, reset.clock);
    }
    return federation_intersection(arena, &of->exits, &before);
}

static federation past_of(arena *arena, zone of)
{
    federation past = federation_of(arena, of);
    zone_past(past.items[0]);
    return past;
}

/* From where a delay leads to `goal` and not through `barred`, which is apart from it: either that
 * does not lie ahead at all, or it still does at the goal (Cassez, David, Fleury, Larsen and Lime).
 */
static federation past_avoiding(arena *arena, zone goal, zone barred)
{
    federation found = past_of(arena, goal), doomed = past_of(arena, barred);
    federation_subtract(arena, &found, &doomed);
    if (zone_intersect(doomed.items[0], goal))
        add_all(arena, &found, past_of(arena, doomed.items[0]));
    return found;
}

federation leg_entries(arena *arena, const leg *of, const federation *exits)
{
    if (of->is_urgent)
        return federation_clone(arena, exits);
    federation entries = {0};
    vec_each (goal, exits) {
        federation found = past_of(arena, *goal);
        zone_intersect(found.items[0], of->reach);
        vec_each (barred, &of->barred) {
            federation clear = past_avoiding(arena, *goal, *barred);
            found = federation_intersection(arena, &found, &clear);
        }
        add_all(arena, &entries, found);
    }
    return entries;
}
