#include "check/timed/openings.h"

#include "evidence/timed_zones.h"

static void find_concrete(arena *arena, openings *found)
{
    const visit *from = found->from;
    found->line = timeline_new(arena, found->stage, from->state, from->entered);
    delay_set ahead = delays_from(arena, (cut){from->delay, false});
    found->tried = timeline_candidates(&found->line);
    for (size_t i = 0; i < found->tried.count; i++) {
        action_id id = candidate(found->tried, i);
        delay_set delays = delays_in_both(arena, ahead, timeline_takeable(&found->line, id));
        if (delays.count)
            vec_push(arena, &found->all, (opening){.action = id, .delays = delays});
    }
}

static void find_symbolic(arena *arena, openings *found)
{
    zone_view view = {.arena = arena, .composer = stage_visit(found->stage, found->from->state)};
    found->tried = view_candidates(&view, found->from->zone);
    const federation *takeable = view_takeable(&view, found->tried, found->from->zone);
    for (size_t i = 0; i < found->tried.count; i++)
        vec_each (part, &takeable[i])
            vec_push(arena, &found->all,
                     (opening){.action = candidate(found->tried, i), .part = *part});
}

openings openings_from(arena *arena, const stage *on, const visit *from, bool is_concrete)
{
    openings found = {.stage = on, .from = from, .is_concrete = is_concrete};
    if (is_concrete)
        find_concrete(arena, &found);
    else
        find_symbolic(arena, &found);
    return found;
}

mishap opening_fault(const openings *of, const opening *taken)
{
    return stage_fire(of->stage, taken->action)->sojourn.mishap;
}

visit opening_target(arena *arena, const openings *of, const opening *taken, rational delay)
{
    const stage *on = of->stage;
    if (of->is_concrete) {
        visit left = *of->from;
        left.action = taken->action;
        left.delay = delay;
        return visit_after(arena, &of->line, &left);
    }
    zone later = zone_after(arena, on, taken->part, taken->action);
    return (visit){.state = arena_copy(arena, on->composer->arrival.state, on->state_bytes),
                   .action = NO_ACTION,
                   .zone = later};
}

bool visit_may_satisfy(arena *arena, const stage *condition, const visit *tried)
{
    const probe *asked = condition->queries->target;
    if (tried->delay) {
        timeline line = timeline_new(arena, condition, tried->state, tried->entered);
        return timeline_where(&line, asked, true, line.allowed).count;
    }
    zone_view view = {.arena = arena, .composer = stage_visit(condition, tried->state)};
    zone within = tried->zone.bounds ? tried->zone : zone_of_all(arena, condition->clock_count);
    const constraint_vec *invariant = &view.composer->sojourn.invariant;
    return view_constrain(&view, within, invariant->items, invariant->count) &&
           view_where(&view, asked, true, within).count;
}
