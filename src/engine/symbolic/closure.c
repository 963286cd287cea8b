#include "engine/symbolic/closure.h"

#include "base/stress.h"

enum {
    SEEDS,
    REACHED,
    FRONTIER, /* includes the states whose steps have not been taken */
    WITHIN,
    INNER_REACHED, /* for shortcuts, without the free pairs */
    INNER_WITHIN,
    SET_COUNT,
};

enum {
    LEAST_STRETCH = UNLESS_STRESSED(1 << 17, 1)
};

closure *closure_new(arena *arena, const relation *relation, direction way, bdd seeds, bdd within,
                     closure_kind kind)
{
    bdd_manager *bdds = relation->space->bdds;
    closure *made = arena_new(arena, closure);
    *made = (closure){relation, arena, way, .sets = bdd_roots(bdds, arena, SET_COUNT)};
    made->sets->items[SEEDS] = made->sets->items[REACHED] = made->sets->items[FRONTIER] = seeds;
    made->sets->items[WITHIN] = within;
    made->is_complete = seeds == BDD_FALSE;
    if (kind == CLOSURE_LAYERED) {
        made->rings = bdd_roots(bdds, arena, 1);
        made->rings->items[0] = seeds;
    } else if (relation->shortcuts.count) {
        made->shortcuts = SHORTCUTS_AHEAD;
    }
    return made;
}

bdd closure_seeds(const closure *of)
{
    return of->sets->items[SEEDS];
}

bdd closure_states(const closure *of)
{
    return of->sets->items[REACHED];
}

static bool has_events(const relation *of)
{
    return of->events.count > 0 || of->parts.count > 1;
}

bool relation_saturates(const relation *of)
{
    return has_events(of) || of->shortcuts.count;
}

/* Any set from the frontier to all that is reached leads to the same new states. */
static bdd smallest_frontier(bdd_manager *bdds, bdd frontier, bdd reached)
{
    if (frontier == reached)
        return frontier;
    bdd simpler = bdd_restrict(bdds, frontier, bdd_or(bdds, frontier, bdd_not(reached)));
    return bdd_size(bdds, simpler) < bdd_size(bdds, frontier) ? simpler : frontier;
}

static void advance_one_step(closure *of)
{
    bdd_manager *bdds = of->relation->space->bdds;
    bdd *sets = of->sets->items;
    bdd from = smallest_frontier(bdds, sets[FRONTIER], sets[REACHED]);
    bdd next = bdd_and(bdds, relation_step(of->relation, of->way, from), sets[WITHIN]);
    bdd fresh = bdd_without(bdds, next, sets[REACHED]);
    sets[REACHED] = bdd_or(bdds, sets[REACHED], fresh);
    sets[FRONTIER] = fresh;
    of->is_complete = fresh == BDD_FALSE;
    if (of->rings && !of->is_complete)
        vec_push(of->arena, of->rings, fresh);
}

/* Returns whether the events lead nowhere new from `*states`. */
static bool saturate_by(const closure *of, const part_vec *events, bdd *states, bdd within)
{
    space *space = of->relation->space;
    arena *scratch = arena_open_scratch(space->budget);
    bdd_chain *chains = arena_array(scratch, bdd_chain, events->count);
    for (size_t i = 0; i < events->count; i++)
        chains[i] = *part_chain(events->items[i], of->way);
    uint64_t stretch = of->spent > LEAST_STRETCH ? of->spent : LEAST_STRETCH;
    bool is_closed = bdd_saturate(space->bdds, states, within, chains, events->count, stretch);
    arena_close(scratch);
    return is_closed;
}

static void add_reached(closure *of, bdd states)
{
    bdd *sets = of->sets->items;
    sets[FRONTIER] = sets[REACHED] = bdd_or(of->relation->space->bdds, sets[REACHED], states);
}

static bool saturate(closure *of)
{
    const relation *steps = of->relation;
    bdd_manager *bdds = steps->space->bdds;
    bdd *sets = of->sets->items;
    bdd guard = steps->guard->items[0];
    bdd within = bdd_and(bdds, bdd_or(bdds, sets[WITHIN], sets[REACHED]), guard);
    bdd states = bdd_and(bdds, sets[REACHED], guard);
    bool is_closed =
        saturate_by(of, steps->events.count ? &steps->events : &steps->parts, &states, within);
    add_reached(of, states);
    return is_closed;
}

/* ---- Shortcuts ----
 *
 * They saturate states without their free pairs. Forward, such a state stands for all the values
 * that those may have in the region; backward, for some. They need not find everything. */

static bdd with_free_facts(const relation *of, bdd states)
{
    bdd_manager *bdds = of->space->bdds;
    bdd_frame frame = bdd_enter(bdds);
    vec_each (fact, of->free_facts)
        states = bdd_leave(bdds, frame, bdd_and(bdds, states, *fact));
    return states;
}

static bdd without_free_pairs(const relation *of, bdd f, bdd g)
{
    return space_forget(of->space, f, g, &of->free_pairs);
}

/* States such that each step between two of them starts in `region`. */
static bdd inner_region(const relation *of, bdd region)
{
    bdd_manager *bdds = of->space->bdds;
    bdd inner = without_free_pairs(of, region, BDD_TRUE);
    bdd outside = with_free_facts(of, bdd_without(bdds, inner, region));
    if (outside == BDD_FALSE)
        return inner;
    bdd strays = without_free_pairs(of, outside, relation_step(of, BACKWARD, inner));
    return bdd_without(bdds, inner, strays);
}

/* The seeds may have any values in their free pairs, so the first step is an ordinary one. */
static void begin_shortcuts(closure *of)
{
    const relation *steps = of->relation;
    bdd_manager *bdds = steps->space->bdds;
    bdd *sets = of->sets->items;
    bdd next = bdd_and(bdds, relation_step(steps, of->way, sets[REACHED]), sets[WITHIN]);
    if (!bdd_intersects(bdds, next, bdd_not(sets[REACHED]))) {
        of->is_complete = true;
        return;
    }
    sets[INNER_WITHIN] = inner_region(steps, sets[WITHIN]);
    sets[INNER_REACHED] =
        without_free_pairs(steps, with_free_facts(steps, next), sets[INNER_WITHIN]);
    add_reached(of, next);
    of->shortcuts = SHORTCUTS_UNDER_WAY;
}

static void take_shortcuts(closure *of)
{
    const relation *steps = of->relation;
    bdd *sets = of->sets->items;
    bool is_closed = saturate_by(of, &steps->shortcuts, &sets[INNER_REACHED], sets[INNER_WITHIN]);
    bdd found = of->way == FORWARD ? with_free_facts(steps, sets[INNER_REACHED])
                                   : relation_step(steps, BACKWARD, sets[INNER_REACHED]);
    add_reached(of, bdd_and(steps->space->bdds, found, sets[WITHIN]));
    if (is_closed) {
        of->shortcuts = SHORTCUTS_DONE;
        sets[INNER_REACHED] = sets[INNER_WITHIN] = BDD_FALSE;
    }
}

/* ---- The search ---- */

void closure_advance(closure *of)
{
    space *space = of->relation->space;
    bdd_frame frame = bdd_enter(space->bdds);
    uint64_t before = space->budget->effort;
    if (of->shortcuts == SHORTCUTS_AHEAD) {
        begin_shortcuts(of);
    } else if (of->shortcuts == SHORTCUTS_UNDER_WAY) {
        take_shortcuts(of);
    } else if (of->rings || !has_events(of->relation)) {
        advance_one_step(of);
    } else if (saturate(of)) {
        of->is_complete = of->relation->events_are_exhaustive;
        if (!of->is_complete)
            advance_one_step(of);
    }
    of->spent += space->budget->effort - before + 1;
    space->budget->progress.depth = ++of->depth;
    bdd_leave(space->bdds, frame, BDD_FALSE);
}

bdd closure_finish(closure *of)
{
    while (!of->is_complete)
        closure_advance(of);
    return closure_states(of);
}

static void advance_job(void *argument)
{
    closure_advance(argument);
}

bool closures_meet(closure *forward, closure *backward, unsigned odds)
{
    space *space = forward->relation->space;
    underdog turns = {0};
    bool have_met = bdd_intersects(space->bdds, closure_states(forward), closure_states(backward));
    while (!have_met && !forward->is_complete && !backward->is_complete) {
        bool goes_back = underdog_is_due(&turns, forward->spent, odds);
        if (goes_back)
            underdog_run(&turns, space, advance_job, backward);
        else
            closure_advance(forward);
        have_met =
            bdd_intersects(space->bdds, (goes_back ? backward : forward)->sets->items[FRONTIER],
                           closure_states(goes_back ? forward : backward));
    }
    return have_met ||
           bdd_intersects(space->bdds, closure_states(forward), closure_states(backward));
}

bdd close_under(const relation *relation, direction way, bdd seeds, bdd within)
{
    arena *scratch = arena_open_scratch(relation->space->budget);
    bdd states =
        closure_finish(closure_new(scratch, relation, way, seeds, within, CLOSURE_FASTEST));
    arena_close(scratch);
    return bdd_keep(relation->space->bdds, states);
}
