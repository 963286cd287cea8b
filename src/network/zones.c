#include "network/zones.h"

const probe *probe_new(arena *arena, blueprint *plan, const predicate *of)
{
    probe *made = arena_new(arena, probe);
    made->op = of->op;
    if (of->op == PREDICATE_GUARD) {
        made->guard = vm_add(plan->image, of->guard);
        made->reads_clocks = of->guard->emits;
        made->may_fault = of->guard->may_fault;
    } else if (of->op == PREDICATE_DEADLOCK) {
        made->reads_deadlock = true;
    } else {
        made->left = probe_new(arena, plan, of->left);
        made->right = of->op == PREDICATE_NOT ? made->left : probe_new(arena, plan, of->right);
        made->reads_clocks = made->left->reads_clocks || made->right->reads_clocks;
        made->may_fault = made->left->may_fault || made->right->may_fault;
        made->reads_deadlock = made->left->reads_deadlock || made->right->reads_deadlock;
    }
    return made;
}

bool view_constrain(const zone_view *view, zone of, const constraint *all, size_t count)
{
    return zone_constrain_all(of, all, count, view->places);
}

static void exclude(const zone_view *view, federation *from, const constraint *all, size_t count)
{
    constraint *placed = arena_array(view->arena, constraint, count);
    for (size_t i = 0; i < count; i++)
        placed[i] = constraint_placed(all[i], view->places);
    federation_exclude(view->arena, from, placed, count);
}

static void add_all(const zone_view *view, federation *to, const federation *added)
{
    vec_each (member, added)
        federation_add(view->arena, to, *member);
}

/* ---- Time ---- */

static void pass_time(const zone_view *view, zone of, const sojourn *stay)
{
    if (!stay->stopped.count) {
        zone_future(of);
        return;
    }
    bool *is_stopped = arena_array(view->arena, bool, of.size);
    vec_each (clock, &stay->stopped)
        is_stopped[view->places ? view->places[*clock] : *clock] = true;
    zone_future_stopping(of, is_stopped);
}

void view_delay(const zone_view *view, zone of, const sojourn *stay)
{
    if (stay->is_urgent)
        return;
    pass_time(view, of, stay);
    view_constrain(view, of, stay->invariant.items, stay->invariant.count);
}

static zone delayed(const zone_view *view, zone start)
{
    zone later = zone_clone(view->arena, start);
    view_delay(view, later, &view->composer->sojourn);
    return later;
}

/* Turns `of` into the valuations from which a delay leads there. */
static void turn_back(const zone_view *view, federation *of)
{
    if (!view->composer->sojourn.is_urgent)
        vec_each (member, of)
            zone_past(*member);
}

bool sojourn_is_endless(const sojourn *stay)
{
    bool is_endless = !stay->is_urgent;
    vec_each (each, &stay->invariant)
        is_endless &= !each->left || each->right;
    return is_endless;
}

/* ---- Actions ---- */

constraint constraint_before_resets(const arrival *next, constraint after)
{
    for (size_t i = next->resets.count; i--;) {
        clock_reset reset = next->resets.items[i];
        if (after.left == reset.clock)
            after = (constraint){0, after.right, after.limit - 2 * reset.value};
        if (after.right == reset.clock)
            after = (constraint){after.left, 0, after.limit + 2 * reset.value};
    }
    return after;
}

static bool meet_guards(const zone_view *view, const action *tried, zone of)
{
    for (uint32_t i = 0; i < tried->movers.count; i++) {
        slice guard = composer_member(view->composer, tried->movers, i)->guard;
        if (guard.count &&
            !view_constrain(view, of, view->composer->constraints.items + guard.first, guard.count))
            return false;
    }
    return true;
}

static bool meet_arrival(const zone_view *view, const arrival *next, zone of)
{
    if (next->sojourn.mishap.site)
        return true;
    vec_each (each, &next->sojourn.invariant)
        if (!zone_constrain(of,
                            constraint_placed(constraint_before_resets(next, *each), view->places)))
            return false;
    return !next->sojourn.is_blocked;
}

federation view_enabled(const zone_view *view, const action *tried, zone within)
{
    composer *steps = view->composer;
    federation enabled = {0};
    zone convex = zone_clone(view->arena, within);
    if (!meet_guards(view, tried, convex) ||
        !meet_arrival(view, composer_fire(steps, tried), convex))
        return enabled;
    vec_push(view->arena, &enabled, convex);
    for (uint32_t i = 0; i < tried->decliners.count; i++) {
        slice guard = composer_member(steps, tried->decliners, i)->guard;
        exclude(view, &enabled, steps->constraints.items + guard.first, guard.count);
    }
    return enabled;
}

/* Most guards hold throughout a zone, or nowhere in it. */
static const void *narrow(void *context, const void *among, const offer *made, bool joins)
{
    const zone_view *view = context;
    const federation *before = among;
    const constraint *guard = view->composer->constraints.items + made->guard.first;
    bool is_always = true, is_ever = false;
    vec_each (piece, before) {
        bool is_possible = true;
        for (uint32_t i = 0; i < made->guard.count; i++) {
            constraint placed = constraint_placed(guard[i], view->places);
            is_always &= placed.limit >= zone_row(*piece, placed.left)[placed.right];
            is_possible &= zone_admits(*piece, placed);
        }
        is_ever |= is_possible;
    }
    if (is_always || !is_ever)
        return is_always == joins ? among : NULL;
    federation *after = arena_new(view->arena, federation);
    *after = federation_clone(view->arena, before);
    for (uint32_t i = 0; joins && i < made->guard.count; i++)
        federation_constrain(after, constraint_placed(guard[i], view->places));
    if (!joins)
        exclude(view, after, guard, made->guard.count);
    return after->count ? after : NULL;
}

candidates view_candidates(const zone_view *view, zone within)
{
    federation *whole = arena_new(view->arena, federation);
    vec_push(view->arena, whole, within);
    return composer_sift(view->composer, view->arena, (sieve){narrow, (void *)view}, whole);
}

/* The highest priority of an action that is at most `ceiling`, if there is one. */
static bool next_priority(composer *steps, candidates all, uint64_t ceiling, uint64_t *found)
{
    bool exists = false;
    for (size_t i = 0; i < all.count; i++) {
        uint64_t own = composer_action(steps, candidate(all, i))->priority;
        if (own <= ceiling && (!exists || own > *found)) {
            *found = own;
            exists = true;
        }
    }
    return exists;
}

federation *view_takeable(const zone_view *view, candidates all, zone within)
{
    composer *steps = view->composer;
    federation *takeable = arena_array(view->arena, federation, all.count);
    federation open = federation_of(view->arena, within);
    uint64_t priority = 0;
    for (uint64_t ceiling = UINT64_MAX; open.count && next_priority(steps, all, ceiling, &priority);
         ceiling = priority - 1) {
        federation claimed = {0};
        for (size_t i = 0; i < all.count; i++) {
            const action *tried = composer_action(steps, candidate(all, i));
            if (tried->priority != priority)
                continue;
            takeable[i] = view_enabled(view, tried, within);
            if (ceiling != UINT64_MAX)
                takeable[i] = federation_intersection(view->arena, &takeable[i], &open);
            if (steps->blueprint->has_priorities)
                add_all(view, &claimed, &takeable[i]);
        }
        if (!priority)
            break;
        federation_subtract(view->arena, &open, &claimed);
    }
    return takeable;
}

/* Priorities play no part: wherever some action is enabled, some action can be taken. */
federation view_deadlocked(const zone_view *view, zone within)
{
    federation stuck = federation_of(view->arena, within);
    zone later = delayed(view, within);
    candidates all = view_candidates(view, later);
    for (size_t i = 0; i < all.count && stuck.count; i++) {
        federation escapes =
            view_enabled(view, composer_action(view->composer, candidate(all, i)), later);
        turn_back(view, &escapes);
        federation_subtract(view->arena, &stuck, &escapes);
    }
    return stuck;
}

/* ---- Predicates ---- */

static federation where_guard(zone_view *view, vm_entry guard, bool value, zone within)
{
    constraint_vec *emitted = &view->composer->observed;
    mishap fault = {0};
    emitted->count = 0;
    bool holds = composer_evaluate(view->composer, guard, emitted, &fault);
    federation found = {0};
    if (fault.site) {
        /* The constraints so far may have kept the evaluation from coming to the fault. */
        zone reaching = zone_clone(view->arena, within);
        if (view_constrain(view, reaching, emitted->items, emitted->count)) {
            view->mishap = view->mishap.site ? view->mishap : fault;
            return found;
        }
        holds = false;
    }
    if (holds || !value)
        found = federation_of(view->arena, within);
    if (holds && !value)
        exclude(view, &found, emitted->items, emitted->count);
    else if (holds && !view_constrain(view, found.items[0], emitted->items, emitted->count))
        found.count = 0;
    return found;
}

static federation where_connective(zone_view *view, const probe *asked, bool value, zone within)
{
    bool is_open = asked->op == PREDICATE_AND; /* the value of `left` that does not settle it */
    federation unsettled = view_where(view, asked->left, is_open, within), found = {0};
    if (value != is_open) {
        found = federation_of(view->arena, within);
        federation_subtract(view->arena, &found, &unsettled);
    }
    vec_each (piece, &unsettled) {
        federation more = view_where(view, asked->right, value, *piece);
        add_all(view, &found, &more);
    }
    return found;
}

federation view_where(zone_view *view, const probe *asked, bool value, zone within)
{
    if (asked->op == PREDICATE_GUARD)
        return where_guard(view, asked->guard, value, within);
    if (asked->op == PREDICATE_NOT)
        return view_where(view, asked->left, !value, within);
    if (asked->op != PREDICATE_DEADLOCK)
        return where_connective(view, asked, value, within);
    federation stuck = view_deadlocked(view, within);
    if (value)
        return stuck;
    federation live = federation_of(view->arena, within);
    federation_subtract(view->arena, &live, &stuck);
    return live;
}

/* Within one convex start, whatever breaks the predicate on a line of delay lies after the start.
 */
federation view_delay_while(zone_view *view, const probe *asked, bool value, zone start)
{
    federation starts = view_where(view, asked, value, start), reached = {0};
    vec_each (piece, &starts) {
        federation later = {0};
        vec_push(view->arena, &later, delayed(view, *piece));
        if (asked->reads_clocks || asked->reads_deadlock) {
            federation broken = view_where(view, asked, !value, later.items[0]);
            vec_each (member, &broken)
                view_delay(view, *member, &view->composer->sojourn);
            federation_subtract(view->arena, &later, &broken);
        }
        add_all(view, &reached, &later);
    }
    return reached;
}

federation view_lasting(zone_view *view, const probe *asked, bool value, zone within)
{
    federation lasting = view_where(view, asked, value, within);
    if (lasting.count && (asked->reads_clocks || asked->reads_deadlock)) {
        federation broken = view_where(view, asked, !value, delayed(view, within));
        turn_back(view, &broken);
        federation_subtract(view->arena, &lasting, &broken);
    }
    return lasting;
}
