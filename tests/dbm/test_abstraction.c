/* Stored zones, and the LU abstraction against the definition of its simulation. */
#include "clouds.h"

#include "dbm/compact.h"
#include "dbm/lu.h"

enum {
    GRID = UNIT / 4, /* fine enough to meet every region of two clocks */
    GRID_END = 3 * LARGEST_VALUE * UNIT,
};

static compact_zone *stored(rig *rig, zone of)
{
    compact_zone *made = arena_allocate(rig->arena, 1, compact_room(of.size));
    assert_in_range(zone_compact(made, of), 1, compact_room(of.size));
    return made;
}

/* Scaling keeps inclusions, and needs wider integers. */
static zone scaled(rig *rig, zone of, int32_t factor)
{
    zone made = zone_clone(rig->arena, of);
    for (uint32_t i = 0; i < of.size; i++)
        for (bound *at = zone_row(made, i); at < zone_row(made, i) + of.size; at++)
            if (*at != UNBOUNDED)
                *at = bound_new(factor * bound_constant(*at), bound_is_strict(*at));
    return made;
}

static void storing(rig *rig)
{
    static const int32_t factors[] = {1, 9, 21, 63, 2340, 5461, 16383, 1000000};
    int32_t factor = factors[below(rig, sizeof factors / sizeof *factors)];
    zone inner = random_zone(rig), outer = random_zone(rig), copy = random_zone(rig);
    if (below(rig, 2))
        zone_hull(outer, inner);
    cloud points = corners(rig, inner, NULL, 0);
    bool is_within = are_inside(&points, outer);
    inner = scaled(rig, inner, factor);
    outer = scaled(rig, outer, factor);

    compact_expand(copy, stored(rig, inner));
    assert_memory_equal(copy.bounds, inner.bounds,
                        rig->size * zone_stride(rig->size) * sizeof(bound));
    assert_int_equal(compact_is_within(stored(rig, inner), outer), is_within);
    zone_inclusion_floor(copy, inner);
    assert_int_equal(compact_covers(stored(rig, outer), copy), is_within);
}

static lu_limits random_limits(rig *rig)
{
    size_t stride = zone_stride(rig->size);
    lu_limits made = {arena_array(rig->arena, int32_t, stride),
                      arena_array(rig->arena, int32_t, stride)};
    for (uint32_t clock = 1; clock < rig->size; clock++) {
        made.lower[clock] = NO_LIMIT + (int32_t)below(rig, LARGEST_VALUE + 2);
        made.upper[clock] = NO_LIMIT + (int32_t)below(rig, LARGEST_VALUE + 2);
    }
    return made;
}

/* In a simulator, a clock may be less if it is still beyond its lower limit, and may be greater if
 * it already was beyond its upper limit. */
static bool is_simulated(const valuation *point, zone by, lu_limits limits)
{
    differences simulators = differences_of(by, 1);
    for (uint32_t clock = 1; clock < by.size; clock++) {
        int64_t value = point->of[clock], lower = (int64_t)limits.lower[clock] * UNIT;
        tighten(&simulators, 0, clock, value > lower ? -lower - 1 : -value);
        if (value <= (int64_t)limits.upper[clock] * UNIT)
            tighten(&simulators, clock, 0, value);
    }
    return settle(&simulators, by.size);
}

static void expect_corners_simulated(rig *rig, zone of, zone by, lu_limits limits)
{
    cloud points = corners(rig, of, NULL, 0);
    for (size_t i = 0; i < points.count; i++)
        assert_true(is_simulated(&points.items[i], by, limits));
}

static void extrapolation(rig *rig)
{
    zone before = random_zone(rig), after = zone_clone(rig->arena, before);
    lu_limits limits = random_limits(rig);
    zone_extrapolate(after, limits, arena_array(rig->arena, bound, zone_stride(rig->size)));
    cloud points = corners(rig, before, NULL, 0);
    add_corners(rig, &points, after);
    expect_around(after, &points);
    expect_corners_simulated(rig, after, before, limits);
}

static bool is_covered(rig *rig, zone of, zone by, lu_limits limits)
{
    zone floor = zone_new(rig->arena, rig->size);
    zone_simulation_floor(floor, of, limits);
    return compact_covers(stored(rig, by), floor);
}

static void simulation_is_sound(rig *rig)
{
    zone of = random_zone(rig), by = zone_clone(rig->arena, of);
    lu_limits limits = random_limits(rig);
    assert_true(is_covered(rig, of, by, limits));
    if (zone_constrain(by, random_constraint(rig)) && is_covered(rig, of, by, limits))
        expect_corners_simulated(rig, of, by, limits);
}

static void simulation_is_exact_on_two_clocks(rig *rig)
{
    rig->size = 3;
    zone of = random_zone(rig), by = random_zone(rig);
    lu_limits limits = random_limits(rig);
    bool all_are_simulated = true;
    for (int64_t x = 0; x <= GRID_END && all_are_simulated; x += GRID) {
        for (int64_t y = 0; y <= GRID_END && all_are_simulated; y += GRID) {
            valuation point = {{0, x, y}};
            all_are_simulated = !is_inside(&point, of) || is_simulated(&point, by, limits);
        }
    }
    assert_int_equal(is_covered(rig, of, by, limits), all_are_simulated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME(storing),
        GAME(extrapolation),
        GAME(simulation_is_sound),
        GAME(simulation_is_exact_on_two_clocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
