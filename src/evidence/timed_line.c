#include "evidence/timed_line.h"

instant instant_zero(arena *arena, const stage *on)
{
    rational zero = rational_of(arena, 0), *clocks = arena_array(arena, rational, on->clock_count);
    for (uint32_t i = 0; i < on->clock_count; i++)
        clocks[i] = zero;
    return (instant){zero, clocks};
}

instant instant_reset(arena *arena, const stage *on, instant before, const arrival *next)
{
    rational *clocks = arena_copy(arena, before.clocks, on->clock_count * sizeof(rational));
    vec_each (reset, &next->resets)
        clocks[reset->clock] = rational_of(arena, reset->value);
    return (instant){before.time, clocks};
}

instant timeline_after(arena *arena, const timeline *line, rational delay)
{
    if (!mpq_sgn(delay))
        return line->start;
    rational *clocks = arena_array(arena, rational, line->stage->clock_count);
    for (uint32_t i = 0; i < line->stage->clock_count; i++)
        clocks[i] = line->is_still[i] ? line->start.clocks[i]
                                      : rational_sum(arena, line->start.clocks[i], delay);
    return (instant){rational_sum(arena, line->start.time, delay), clocks};
}

static delay_set meeting_one(const timeline *line, constraint tried, delay_set within)
{
    arena *arena = line->arena;
    const rational *clocks = line->start.clocks;
    bool is_strict = bound_is_strict(tried.limit);
    rational limit = rational_of(arena, bound_constant(tried.limit));
    rational now = rational_difference(arena, clocks[tried.left], clocks[tried.right]);
    if (line->is_still[tried.left] == line->is_still[tried.right]) {
        int order = mpq_cmp(now, limit);
        return order < 0 || (order == 0 && !is_strict) ? within : (delay_set){0};
    }
    if (line->is_still[tried.left]) {
        cut begins = {rational_difference(arena, now, limit), is_strict};
        return delays_in_both(arena, within, delays_from(arena, begins));
    }
    cut ends = {rational_difference(arena, limit, now), !is_strict};
    return delays_without(arena, within, delays_from(arena, ends));
}

delay_set timeline_meeting(const timeline *line, const constraint *all, size_t count,
                           delay_set within)
{
    for (size_t i = 0; i < count && within.count; i++)
        within = meeting_one(line, all[i], within);
    return within;
}

timeline timeline_new(arena *arena, const stage *on, const cell *state, instant start)
{
    const sojourn *stay = &stage_visit(on, state)->sojourn;
    bool *is_still = arena_array(arena, bool, on->clock_count);
    is_still[0] = true;
    vec_each (clock, &stay->stopped)
        is_still[*clock] = true;
    timeline made = {.arena = arena, .stage = on, .start = start, .is_still = is_still};
    rational zero = start.clocks[0];
    delay_set possible = stay->is_urgent ? delays_between(arena, zero, zero)
                                         : delays_from(arena, (cut){zero, false});
    possible = timeline_meeting(&made, stay->invariant.items, stay->invariant.count, possible);
    if (!stay->is_blocked && !stay->mishap.site && delays_contain(possible, zero))
        made.allowed = possible;
    return made;
}

/* ---- Actions ---- */

static delay_set guarded(const timeline *line, const offer *made, delay_set within)
{
    if (!made->guard.count)
        return within;
    return timeline_meeting(line, line->stage->composer->constraints.items + made->guard.first,
                            made->guard.count, within);
}

/* A clock that the action resets has the same value afterwards, whatever the delay. */
static delay_set arriving(const timeline *line, const arrival *next, delay_set within)
{
    if (next->sojourn.mishap.site)
        return within;
    if (next->sojourn.is_blocked)
        return (delay_set){0};
    bool *is_still = arena_copy(line->arena, line->is_still, line->stage->clock_count);
    vec_each (reset, &next->resets)
        is_still[reset->clock] = true;
    timeline after = *line;
    after.start = instant_reset(line->arena, line->stage, line->start, next);
    after.is_still = is_still;
    return timeline_meeting(&after, next->sojourn.invariant.items, next->sojourn.invariant.count,
                            within);
}

static delay_set enabled(const timeline *line, const action *tried)
{
    composer *steps = line->stage->composer;
    delay_set found = line->allowed;
    for (uint32_t i = 0; i < tried->movers.count; i++)
        found = guarded(line, composer_member(steps, tried->movers, i), found);
    for (uint32_t i = 0; i < tried->decliners.count; i++)
        found = delays_without(line->arena, found,
                               guarded(line, composer_member(steps, tried->decliners, i), found));
    return found.count ? arriving(line, composer_fire(steps, tried), found) : found;
}

static const void *narrow(void *context, const void *among, const offer *made, bool joins)
{
    const timeline *line = context;
    delay_set before = *(const delay_set *)among, after = guarded(line, made, before);
    after = joins ? after : delays_without(line->arena, before, after);
    return after.count ? arena_copy(line->arena, &after, sizeof after) : NULL;
}

candidates timeline_candidates(const timeline *line)
{
    return composer_sift(line->stage->composer, line->arena, (sieve){narrow, (void *)line},
                         &line->allowed);
}

delay_set timeline_takeable(const timeline *line, action_id id)
{
    composer *steps = line->stage->composer;
    const action *tried = composer_action(steps, id);
    uint64_t priority = tried->priority;
    delay_set found = enabled(line, tried);
    if (!steps->blueprint->has_priorities || !found.count)
        return found;
    candidates rivals = timeline_candidates(line);
    for (size_t i = 0; i < rivals.count && found.count; i++) {
        const action *rival = composer_action(steps, candidate(rivals, i));
        if (rival->priority > priority)
            found = delays_without(line->arena, found, enabled(line, rival));
    }
    return found;
}

delay_set timeline_deadlocked(const timeline *line)
{
    delay_set stuck = line->allowed;
    candidates all = timeline_candidates(line);
    for (size_t i = 0; i < all.count; i++) {
        delay_set escapes =
            enabled(line, composer_action(line->stage->composer, candidate(all, i)));
        if (!delays_are_bounded(escapes))
            return (delay_set){0};
        if (escapes.count)
            stuck =
                delays_in_both(line->arena, stuck, delays_from(line->arena, vec_last(&escapes)));
    }
    return stuck;
}

/* ---- Predicates ---- */

static delay_set where_guard(timeline *line, vm_entry guard, bool value, delay_set within)
{
    composer *steps = line->stage->composer;
    mishap fault = {0};
    steps->observed.count = 0;
    bool holds = composer_evaluate(steps, guard, &steps->observed, &fault);
    delay_set met = {0};
    if (holds || fault.site)
        met = timeline_meeting(line, steps->observed.items, steps->observed.count, within);

    /* A fault is reached only where the constraints before it hold. */
    if (fault.site && met.count && !line->mishap.site)
        line->mishap = fault;
    if (!value)
        return delays_without(line->arena, within, met);
    return fault.site ? (delay_set){0} : met;
}

delay_set timeline_where(timeline *line, const probe *asked, bool value, delay_set within)
{
    if (!within.count)
        return within;
    if (asked->op == PREDICATE_GUARD)
        return where_guard(line, asked->guard, value, within);
    if (asked->op == PREDICATE_NOT)
        return timeline_where(line, asked->left, !value, within);
    if (asked->op == PREDICATE_DEADLOCK)
        return (value ? delays_in_both : delays_without)(line->arena, within,
                                                         timeline_deadlocked(line));
    bool decisive = asked->op == PREDICATE_OR;
    delay_set undecided = timeline_where(line, asked->left, !decisive, within);
    delay_set by_right = timeline_where(line, asked->right, value, undecided);
    if (value != decisive)
        return by_right;
    return delays_in_either(line->arena, timeline_where(line, asked->left, value, within),
                            by_right);
}
