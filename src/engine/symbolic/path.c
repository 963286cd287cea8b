#include "engine/symbolic/path.h"

enum {
    FORWARD_ODDS = 2
};

path *path_new(arena *arena, const relation *relation, bdd origins)
{
    path *made = arena_new(arena, path);
    *made = (path){arena, relation, bdd_roots(relation->space->bdds, arena, 1), .loop = NO_LOOP};
    made->origins->items[0] = origins;
    return made;
}

static bdd_manager *manager_of(const path *of)
{
    return of->relation->space->bdds;
}

/* A position whose states, current and primed, are the current or the primed one of `source`. */
static bool *new_position(const path *of, const bool *source, bool primed)
{
    bool *position = arena_array(of->arena, bool, 2 * (size_t)bdd_pair_count(manager_of(of)));
    vec_each (pair, &of->relation->pairs)
        position[bdd_current(*pair)] = position[bdd_primed(*pair)] =
            source && source[2 * *pair + primed];
    return position;
}

bdd path_end(const path *of)
{
    if (!of->positions.count)
        return bdd_keep(manager_of(of), of->origins->items[0]);
    return relation_state(of->relation, vec_last(&of->positions));
}

void path_narrow(path *of, bdd states)
{
    if (!of->positions.count)
        of->origins->items[0] = bdd_and(manager_of(of), of->origins->items[0], states);
}

static bool *pick(const path *of, bdd states, const bool *like)
{
    budget_require(of->relation->space->budget, states != BDD_FALSE, "a trace has no way on");
    bool *position = new_position(of, like, false);
    bdd_satisfy(manager_of(of), states, position);
    return new_position(of, position, false);
}

void path_begin(path *of)
{
    if (!of->positions.count)
        vec_push(of->arena, &of->positions, pick(of, of->origins->items[0], NULL));
}

static void require_step(const relation *steps, bdd from, bdd to, bool *position)
{
    budget_require(steps->space->budget, relation_find_step(steps, from, to, position),
                   "a trace has no step where the search found one");
}

void path_add_step(path *of, const relation *steps, bdd goal)
{
    path_begin(of);
    bdd_frame frame = bdd_enter(manager_of(of));
    require_step(steps, path_end(of), goal, vec_last(&of->positions));
    vec_push(of->arena, &of->positions, new_position(of, vec_last(&of->positions), true));
    bdd_leave(manager_of(of), frame, BDD_FALSE);
}

static size_t first_ring_in(bdd_manager *bdds, const closure *of, bdd states)
{
    size_t distance = 0;
    while (distance + 1 < of->rings->count &&
           !bdd_intersects(bdds, of->rings->items[distance], states))
        distance++;
    return distance;
}

void path_add_meeting(path *of, const closure *forward, const closure *backward)
{
    bdd_manager *bdds = manager_of(of);
    bdd_frame frame = bdd_enter(bdds);
    size_t after = first_ring_in(bdds, backward, closure_states(forward));
    size_t before = first_ring_in(bdds, forward, backward->rings->items[after]);
    bdd middle = bdd_and(bdds, forward->rings->items[before], backward->rings->items[after]);

    /* The first ring is the path's end, whose position is made anew with its step. */
    const bool *like = of->positions.count ? vec_pop(&of->positions) : NULL;
    vec_reserve(of->arena, &of->positions, of->positions.count + before + 1);
    bool **added = of->positions.items + of->positions.count;
    added[before] = pick(of, middle, like);
    for (size_t i = before; i--;) {
        added[i] = new_position(of, added[i + 1], false);
        require_step(of->relation, forward->rings->items[i],
                     relation_state(of->relation, added[i + 1]), added[i]);
        bdd_leave(bdds, frame, BDD_FALSE);
    }
    of->positions.count += before + 1;
    while (after--)
        path_add_step(of, of->relation, backward->rings->items[after]);
    bdd_leave(bdds, frame, BDD_FALSE);
}

bool path_add_shortest(path *of, bdd goal, bdd region)
{
    bdd_manager *bdds = manager_of(of);
    bdd_frame frame = bdd_enter(bdds);
    arena *scratch = arena_open_scratch(of->relation->space->budget);
    bdd ends = path_end(of), within = bdd_or(bdds, region, goal);
    closure *forward = closure_new(scratch, of->relation, FORWARD, bdd_and(bdds, ends, within),
                                   within, CLOSURE_LAYERED);
    closure *backward = closure_new(scratch, of->relation, BACKWARD, goal, region, CLOSURE_LAYERED);
    bool have_met = closures_meet(forward, backward, FORWARD_ODDS);
    if (have_met)
        path_add_meeting(of, forward, backward);
    arena_close(scratch);
    bdd_leave(bdds, frame, BDD_FALSE);
    return have_met;
}
