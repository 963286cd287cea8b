#include "clouds.h"

enum {
    ROUNDS = 600,
    SMALL_SIZE = 4,
};

uint32_t below(rig *rig, uint32_t limit)
{
    return (uint32_t)random_below(&rig->random, limit);
}

uint32_t random_clock(rig *rig)
{
    return 1 + below(rig, rig->size - 1);
}

constraint random_constraint(rig *rig)
{
    uint32_t left = below(rig, rig->size), right = (left + random_clock(rig)) % rig->size;
    int32_t slack = (int32_t)below(rig, 4) - 1;
    int32_t constant = rig->centre[left] - rig->centre[right] + slack;
    return (constraint){left, right, bound_new(constant, below(rig, 2))};
}

zone random_zone(rig *rig)
{
    zone made = zone_new(rig->arena, rig->size);
    for (uint32_t clock = 1; clock < rig->size; clock++)
        zone_free(made, clock);
    for (uint32_t tries = below(rig, 3 * rig->size); tries > 0; tries--) {
        constraint added = random_constraint(rig);
        if (zone_admits(made, added))
            assert_true(zone_constrain(made, added));
    }
    return made;
}

static int64_t greatest_under(bound limit, int64_t margin)
{
    if (limit == UNBOUNDED)
        return INT32_MAX;
    return (int64_t)bound_constant(limit) * UNIT - (bound_is_strict(limit) ? margin : 0);
}

bool meets(const valuation *point, constraint tried)
{
    return point->of[tried.left] - point->of[tried.right] <= greatest_under(tried.limit, 1);
}

bool is_inside(const valuation *point, zone of)
{
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 0; j < of.size; j++)
            if (!meets(point, (constraint){i, j, zone_row(of, i)[j]}))
                return false;
    return true;
}

bool are_inside(const cloud *points, zone of)
{
    for (size_t i = 0; i < points->count; i++)
        if (!is_inside(&points->items[i], of))
            return false;
    return true;
}

differences differences_of(zone of, int64_t margin)
{
    differences made = {0};
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 0; j < of.size; j++)
            made.most[i][j] = greatest_under(zone_row(of, i)[j], margin);
    return made;
}

void tighten(differences *of, uint32_t left, uint32_t right, int64_t most)
{
    if (most < of->most[left][right])
        of->most[left][right] = most;
}

bool settle(differences *of, uint32_t size)
{
    for (uint32_t via = 0; via < size; via++) {
        if (of->most[via][via] < 0)
            return false;
        for (uint32_t i = 0; i < size; i++)
            for (uint32_t j = 0; j < size; j++)
                tighten(of, i, j, of->most[i][via] + of->most[via][j]);
    }
    return true;
}

cloud corners(rig *rig, zone of, const constraint *all, size_t count)
{
    differences limits = differences_of(of, NUDGE);
    for (size_t i = 0; i < count; i++)
        tighten(&limits, all[i].left, all[i].right, greatest_under(all[i].limit, NUDGE));
    for (uint32_t clock = 1; clock < of.size; clock++)
        tighten(&limits, clock, 0, FAR);
    cloud found = {0};
    if (!settle(&limits, of.size))
        return found;
    for (uint32_t least = 0; least < of.size; least++) {
        valuation corner = {0};
        for (uint32_t clock = 0; clock < of.size; clock++)
            corner.of[clock] = limits.most[clock][least] - limits.most[0][least];
        vec_push(rig->arena, &found, corner);
    }
    return found;
}

void add_corners(rig *rig, cloud *to, zone of)
{
    cloud more = corners(rig, of, NULL, 0);
    assert_int_not_equal(more.count, 0);
    for (size_t i = 0; i < more.count; i++)
        vec_push(rig->arena, to, more.items[i]);
}

static bound least_bound(const cloud *points, uint32_t left, uint32_t right)
{
    int64_t most = INT32_MIN;
    for (size_t i = 0; i < points->count; i++) {
        int64_t difference = points->items[i].of[left] - points->items[i].of[right];
        most = difference > most ? difference : most;
    }
    if (most > FAR / 2)
        return UNBOUNDED;
    int32_t ceiling = (int32_t)((most > 0 ? most + UNIT - 1 : most) / UNIT);
    return bound_new(ceiling, most % UNIT != 0);
}

void expect_around(zone of, const cloud *points)
{
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 0; j < zone_stride(of.size); j++)
            assert_int_equal(zone_row(of, i)[j],
                             j < of.size ? least_bound(points, i, j) : UNBOUNDED);
}

typedef struct {
    budget budget;
    const game *game;
} match;

static void play_rounds(void *argument)
{
    match *match = argument;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        rig rig = {.arena = arena_open_scratch(&match->budget), .random = {seed}};
        rig.size = 2 + below(&rig, (seed % 4 ? SMALL_SIZE : MOST_CLOCKS) - 1);
        for (uint32_t clock = 1; clock < rig.size; clock++)
            rig.centre[clock] = (int32_t)below(&rig, LARGEST_VALUE);
        match->game->round(&rig);
        arena_close(rig.arena);
    }
}

void play(void **state)
{
    limits none = {0};
    match match = {{.limits = &none}, *state};
    assert_int_equal(budget_run(&match.budget, UNLIMITED_EFFORT, play_rounds, &match), STOP_NONE);
}
