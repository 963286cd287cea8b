#include "evidence/timed_loop.h"

static uint32_t spare_clock(const leg_vec *round)
{
    return round->items[0].reach.size - 1;
}

static federation without_spare_clock(arena *arena, const federation *of)
{
    federation projected = {0};
    vec_each (member, of) {
        zone smaller = zone_new(arena, member->size - 1);
        for (uint32_t i = 0; i < smaller.size; i++)
            for (uint32_t j = 0; j < smaller.size; j++)
                zone_row(smaller, i)[j] = zone_row(*member, i)[j];
        federation_add(arena, &projected, smaller);
    }
    return projected;
}

/* The valuations from which one round can end in `goal`. */
static federation round_before(arena *arena, const leg_vec *round, federation goal)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    for (size_t i = round->count; i-- && goal.count;) {
        federation exits = leg_exits_into(scratch, &round->items[i], &goal);
        goal = leg_entries(scratch, &round->items[i], &exits);
    }
    federation kept = federation_clone(arena, &goal);
    arena_close(scratch);
    return kept;
}

static bool includes(arena *arena, const federation *outer, const federation *inner)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    federation rest = federation_clone(scratch, inner);
    federation_subtract(scratch, &rest, outer);
    arena_close(scratch);
    return !rest.count;
}

/* The greatest set from all of which a round can lead back into it. */
static federation endless(arena *arena, const leg_vec *round)
{
    federation candidates = federation_of(arena, round->items[0].reach), previous;
    do {
        previous = candidates;
        candidates = round_before(arena, round, previous);
    } while (!includes(arena, &candidates, &previous));
    return candidates;
}

federation loop_endless(arena *arena, const leg_vec *round)
{
    federation found = endless(arena, round);
    return without_spare_clock(arena, &found);
}

/* The valuations from which some rounds that take a unit of time, or more, can end in `goal`. */
static federation slowly_before(arena *arena, const leg_vec *round, const federation *goal)
{
    uint32_t timer = spare_clock(round);
    federation found = {0}, frontier = federation_clone(arena, goal);
    federation_constrain(&frontier, (constraint){0, timer, bound_new(-1, false)});
    while (!includes(arena, &found, &frontier)) {
        vec_each (member, &frontier)
            federation_add(arena, &found, *member);
        frontier = round_before(arena, round, frontier);
    }
    federation_constrain(&found, (constraint){timer, 0, AT_MOST_ZERO});
    vec_each (member, &found)
        zone_free(*member, timer);
    return found;
}

/* As time passes, a run leaves for good each zone that bounds a clock which is never reset. To drop
 * those at once saves an iteration for each unit of the bound. */
static void drop_outgrown(federation *from, const bool *is_reset)
{
    size_t kept = 0;
    vec_each (member, from) {
        bool is_outgrown = false;
        for (uint32_t clock = 1; clock < member->size; clock++)
            is_outgrown |= !is_reset[clock] && zone_row(*member, clock)[0] != UNBOUNDED;
        if (!is_outgrown)
            from->items[kept++] = *member;
    }
    from->count = kept;
}

federation loop_divergent(arena *arena, const leg_vec *round)
{
    bool *is_reset = arena_array(arena, bool, spare_clock(round) + 1);
    vec_each (each, round)
        vec_each (reset, &each->resets)
            is_reset[reset->clock] = true;
    federation candidates = endless(arena, round);
    for (;;) {
        drop_outgrown(&candidates, is_reset);
        federation before = slowly_before(arena, round, &candidates);
        if (includes(arena, &before, &candidates))
            return without_spare_clock(arena, &before);
        candidates = federation_intersection(arena, &candidates, &before);
    }
}
