#include "evidence/timed_zones.h"

zone zone_of_all(arena *arena, uint32_t size)
{
    zone all = zone_new(arena, size);
    for (uint32_t clock = 1; clock < size; clock++)
        zone_free(all, clock);
    return all;
}

bool zone_shed_large(zone of)
{
    bool has_shed = false;
    for (uint32_t i = 0; i < of.size; i++) {
        for (uint32_t j = 0; j < of.size; j++) {
            bound limit = zone_row(of, i)[j];
            uint32_t larger = limit > 0 ? i : j;
            if (limit != UNBOUNDED && (limit > BOUND_LIMIT || limit < -BOUND_LIMIT)) {
                zone_free(of, larger);
                has_shed = true;
            }
        }
    }
    return has_shed;
}

static zone stay_from(arena *arena, const stage *on, zone entry, const sojourn *stay)
{
    zone_view view = {.arena = arena, .composer = on->composer};
    if (stay->stopped.count ||
        !view_constrain(&view, entry, stay->invariant.items, stay->invariant.count))
        return (zone){0};
    view_delay(&view, entry, stay);
    return zone_shed_large(entry) ? (zone){0} : entry;
}

visit visit_at_start(arena *arena, const stage *on)
{
    const sojourn *stay = &stage_visit(on, on->initial)->sojourn;
    visit first = {.state = on->initial, .action = NO_ACTION, .entered = instant_zero(arena, on)};
    first.delay = first.entered.time;
    if (!stay->mishap.site)
        first.zone = stay_from(arena, on, zone_new(arena, on->clock_count), stay);
    return first;
}

federation takeable_within(arena *arena, const stage *on, action_id id, zone within)
{
    zone_view view = {.arena = arena, .composer = on->composer};
    const action *tried = composer_action(on->composer, id);
    uint64_t priority = tried->priority;
    federation found = view_enabled(&view, tried, within);
    if (!on->composer->blueprint->has_priorities)
        return found;
    candidates rivals = view_candidates(&view, within);
    for (size_t i = 0; i < rivals.count && found.count; i++) {
        const action *rival = composer_action(on->composer, candidate(rivals, i));
        if (rival->priority > priority) {
            federation claimed = view_enabled(&view, rival, within);
            federation_subtract(arena, &found, &claimed);
        }
    }
    return found;
}

zone zone_after(arena *arena, const stage *on, zone taken, action_id action)
{
    const arrival *next = stage_fire(on, action);
    zone entry = zone_clone(arena, taken);
    vec_each (reset, &next->resets)
        zone_reset(entry, reset->clock, reset->value);
    return stay_from(arena, on, entry, &next->sojourn);
}

static delay_set meeting_bound(const timeline *line, zone of, uint32_t left, uint32_t right,
                               delay_set within)
{
    constraint tried = {left, right, zone_row(of, left)[right]};
    return tried.limit == UNBOUNDED ? within : timeline_meeting(line, &tried, 1, within);
}

bool timeline_passes(const timeline *line, zone of)
{
    delay_set within = line->allowed;
    for (uint32_t i = 1; i < of.size && within.count; i++)
        for (uint32_t j = 1; j < of.size; j++)
            within = meeting_bound(line, of, i, j, within);
    return within.count > 0;
}

delay_set timeline_inside(const timeline *line, zone of, delay_set within)
{
    for (uint32_t clock = 1; clock < of.size; clock++)
        within = meeting_bound(line, of, clock, 0, meeting_bound(line, of, 0, clock, within));
    return within;
}

/* Priorities and broadcasts can split a zone. This follows the piece that the visit is in. */
static zone zone_following(arena *arena, const timeline *line, const visit *left)
{
    if (!left->zone.bounds)
        return left->zone;
    federation pieces = takeable_within(line->arena, line->stage, left->action, left->zone);
    delay_set moment = delays_between(line->arena, left->delay, left->delay);
    vec_each (piece, &pieces)
        if (pieces.count == 1 ||
            (timeline_inside(line, *piece, moment).count && timeline_passes(line, *piece)))
            return zone_after(arena, line->stage, *piece, left->action);
    return (zone){0};
}

visit visit_after(arena *arena, const timeline *line, const visit *left)
{
    const stage *on = line->stage;
    zone later = zone_following(arena, line, left);
    const arrival *next = stage_fire(on, left->action);
    return (visit){.state = arena_copy(arena, next->state, on->state_bytes),
                   .action = NO_ACTION,
                   .entered =
                       instant_reset(arena, on, timeline_after(arena, line, left->delay), next),
                   .delay = line->start.clocks[0],
                   .zone = later};
}
