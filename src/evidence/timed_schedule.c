#include "evidence/timed_schedule.h"

#include "evidence/timed_loop.h"
#include "evidence/timed_zones.h"

/* For telling whether a loop is Zeno, when the verdict does not rest on that. */
enum {
    PACE_EFFORT = 3000000,
    PACE_EFFORT_PER_LEG = 10000,
};

typedef struct {
    arena *arena; /* for all but the run */
    const stage *stage;
    leg_vec legs, round;
    federation *goals; /* by leg: the exits from which the rest of the run is possible */
    federation divergent;
    rational slack;
} scheduler;

/* Finds the goals that lead into `end`, and says whether the start leads to them. */
static bool aim_at(scheduler *by, federation end)
{
    for (size_t i = by->legs.count; i--;) {
        arena *scratch = arena_open_scratch(arena_budget(by->arena));
        const leg *own = &by->legs.items[i];
        federation next =
            i + 1 < by->legs.count ? leg_entries(scratch, own + 1, &by->goals[i + 1]) : end;
        federation exits = leg_exits_into(scratch, own, &next);
        by->goals[i] = federation_clone(by->arena, &exits);
        arena_close(scratch);
    }
    federation entries = leg_entries(by->arena, by->legs.items, by->goals);
    zone start = zone_new(by->arena, by->stage->clock_count);
    vec_each (member, &entries)
        if (zone_includes(*member, start))
            return true;
    return false;
}

static void find_divergent(void *argument)
{
    scheduler *by = argument;
    by->divergent = loop_divergent(by->arena, &by->round);
}

static loop_pace aim_at_loop(scheduler *by, bool needs_divergence)
{
    budget *budget = arena_budget(by->arena);
    uint64_t allowance =
        needs_divergence ? UNLIMITED_EFFORT : PACE_EFFORT + PACE_EFFORT_PER_LEG * by->round.count;
    bool is_known = budget_try(budget, allowance, find_divergent, by);
    if (is_known && aim_at(by, by->divergent))
        return PACE_DIVERGENT;
    budget_require(budget, !needs_divergence,
                   "time cannot pass without bound in the loop of a path");
    budget_require(budget, aim_at(by, loop_endless(by->arena, &by->round)),
                   "the loop of a path cannot go round for ever");
    return is_known ? PACE_ZENO : PACE_UNKNOWN;
}

/* The earliest delay, from `waited` on, that ends a leg well. Some such delay stays in the region,
 * and so any earlier one does too. */
static rational choose_delay(arena *arena, const scheduler *by, const timeline *line, size_t number,
                             rational waited)
{
    delay_set ahead = delays_from(line->arena, (cut){waited, false}), found = {0};
    const federation *goals = &by->goals[number];
    vec_each (goal, goals)
        if (goals->count == 1 || timeline_passes(line, *goal))
            found = delays_in_either(line->arena, found, timeline_inside(line, *goal, ahead));
    budget_require(arena_budget(arena), found.count,
                   "the zones of a path leave no delay to choose");
    return rational_copy(arena, delays_earliest(line->arena, found, line->start.time, by->slack));
}

static void choose_delays(arena *arena, const scheduler *by, timed_run *run)
{
    size_t number = 0;
    vec_each (at, &run->visits) {
        struct arena *scratch = arena_open_scratch(arena_budget(arena));
        timeline line = timeline_new(scratch, by->stage, at->state, at->entered);
        rational waited = at->entered.clocks[0];
        if (run->trigger_delay && at == run->visits.items + run->trigger)
            waited = run->trigger_delay = choose_delay(arena, by, &line, number++, waited);
        at->delay = choose_delay(arena, by, &line, number++, waited);
        if (at != &vec_last(&run->visits)) {
            visit next = visit_after(arena, &line, at);
            at[1].entered = next.entered;
            at[1].zone = at[1].zone.bounds ? at[1].zone : next.zone;
        }
        arena_close(scratch);
    }
}

void timed_schedule(arena *arena, const stage *on, const staged_query *asked, timed_run *run,
                    schedule_wishes wishes)
{
    visit first = visit_at_start(arena, on);
    first.action = run->visits.items[0].action;
    run->visits.items[0] = first;
    if (on->composer->sojourn.mishap.site)
        return;

    budget *budget = arena_budget(arena);
    scheduler by = {.arena = arena_open_scratch(budget), .stage = on};
    by.legs = legs_of_run(by.arena, on, asked, run);
    by.goals = arena_array(by.arena, federation, by.legs.count);
    if (wishes.is_hasty)
        by.slack = rational_scaled(by.arena, rational_of(by.arena, 1), 1, by.legs.count + 1);
    if (run->ending == ENDING_LOOP) {
        by.round = legs_of_loop(by.arena, on, asked, run, &vec_last(&by.legs));
        run->pace = aim_at_loop(&by, wishes.needs_divergence);
    } else {
        federation anywhere = federation_of(by.arena, zone_of_all(by.arena, on->clock_count));
        budget_require(budget, aim_at(&by, anywhere), "no delays make a path a run");
    }
    choose_delays(arena, &by, run);
    arena_close(by.arena);
}
