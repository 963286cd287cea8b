/* Each operation on zones, against the same done to a cloud of valuations. */
#include "clouds.h"

enum {
    MOST_CONSTRAINTS = 3
};

static void expect_unless_empty(bool is_inhabited, zone of, cloud points)
{
    assert_int_equal(is_inhabited, points.count > 0);
    if (is_inhabited)
        expect_around(of, &points);
}

static void bounds(rig *rig)
{
    int32_t first = (int32_t)below(rig, 9) - 4, second = (int32_t)below(rig, 9) - 4;
    bool is_strict = below(rig, 2), other_is_strict = below(rig, 2);
    bound sum = bound_add(bound_new(first, is_strict), bound_new(second, other_is_strict));
    assert_int_equal(bound_constant(sum), first + second);
    assert_int_equal(bound_is_strict(sum), is_strict || other_is_strict);
    assert_true(bound_new(first, true) < bound_new(first, false));
    assert_true(bound_new(first, false) < bound_new(first + 1, true));
}

static void negation(rig *rig)
{
    constraint tried = random_constraint(rig);
    cloud points = corners(rig, random_zone(rig), NULL, 0);
    for (size_t i = 0; i < points.count; i++)
        assert_int_not_equal(meets(&points.items[i], tried),
                             meets(&points.items[i], constraint_negated(tried)));
}

static void making_and_copying(rig *rig)
{
    zone made = zone_new(rig->arena, rig->size), other = random_zone(rig);
    zone clone = zone_clone(rig->arena, made);
    cloud origin = {0}, points = corners(rig, other, NULL, 0);
    vec_push(rig->arena, &origin, (valuation){0});
    expect_around(made, &origin);
    zone_copy(made, other);
    expect_around(made, &points);
    expect_around(clone, &origin);
}

static void constraining(rig *rig)
{
    zone of = random_zone(rig);
    constraint added = random_constraint(rig);
    cloud points = corners(rig, of, &added, 1);
    assert_int_equal(zone_admits(of, added), points.count > 0);
    expect_unless_empty(zone_constrain(of, added), of, points);
}

static void constraining_by_several(rig *rig)
{
    uint32_t places[MOST_CLOCKS] = {0}, count = below(rig, MOST_CONSTRAINTS + 1);
    bool is_mirrored = below(rig, 2);
    for (uint32_t clock = 1; clock < rig->size; clock++)
        places[clock] = is_mirrored ? rig->size - clock : clock;
    constraint meant[MOST_CONSTRAINTS] = {0}, given[MOST_CONSTRAINTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        meant[i] = random_constraint(rig);
        given[i] = (constraint){places[meant[i].left], places[meant[i].right], meant[i].limit};
    }
    zone of = random_zone(rig);
    cloud points = corners(rig, of, meant, count);
    expect_unless_empty(zone_constrain_all(of, given, count, is_mirrored ? places : NULL), of,
                        points);
}

static void intersection(rig *rig)
{
    zone of = random_zone(rig), other = random_zone(rig);
    constraint_vec all = {0};
    for (uint32_t i = 0; i < rig->size; i++)
        for (uint32_t j = 0; j < rig->size; j++)
            vec_push(rig->arena, &all, ((constraint){i, j, zone_row(other, i)[j]}));
    cloud points = corners(rig, of, all.items, all.count);
    expect_unless_empty(zone_intersect(of, other), of, points);
}

static void closing(rig *rig)
{
    zone of = random_zone(rig);
    for (uint32_t count = below(rig, 2 * MOST_CONSTRAINTS); count > 0; count--) {
        constraint written = random_constraint(rig);
        if (written.left != 0 || written.limit <= AT_MOST_ZERO)
            zone_row(of, written.left)[written.right] = written.limit;
    }
    cloud points = corners(rig, of, NULL, 0);
    expect_unless_empty(zone_close(of), of, points);
}

static void inclusion(rig *rig)
{
    zone first = random_zone(rig), second = random_zone(rig);
    if (below(rig, 2))
        zone_hull(second, first);
    cloud of_first = corners(rig, first, NULL, 0), of_second = corners(rig, second, NULL, 0);
    assert_int_equal(zone_includes(second, first), are_inside(&of_first, second));
    assert_int_equal(zone_includes(first, second), are_inside(&of_second, first));
}

static void hull(rig *rig)
{
    zone of = random_zone(rig), other = random_zone(rig);
    cloud points = corners(rig, of, NULL, 0);
    add_corners(rig, &points, other);
    zone_hull(of, other);
    expect_around(of, &points);
}

static cloud now_and_much_later(rig *rig, zone of, const bool *is_stopped)
{
    cloud points = corners(rig, of, NULL, 0);
    for (size_t i = 0, count = points.count; i < count; i++) {
        valuation later = points.items[i];
        for (uint32_t clock = 1; clock < rig->size; clock++)
            later.of[clock] += is_stopped[clock] ? 0 : FAR;
        vec_push(rig->arena, &points, later);
    }
    return points;
}

static void future(rig *rig)
{
    zone of = random_zone(rig);
    cloud points = now_and_much_later(rig, of, (bool[MOST_CLOCKS]){0});
    zone_future(of);
    expect_around(of, &points);
}

static void future_with_stopwatches(rig *rig)
{
    bool is_stopped[MOST_CLOCKS] = {0};
    for (uint32_t clock = 1; clock < rig->size; clock++)
        is_stopped[clock] = below(rig, 2);
    zone of = random_zone(rig);
    cloud points = now_and_much_later(rig, of, is_stopped);
    zone_future_stopping(of, is_stopped);
    expect_around(of, &points);
}

static void past(rig *rig)
{
    zone of = random_zone(rig);
    cloud points = corners(rig, of, NULL, 0);
    for (size_t i = 0, count = points.count; i < count; i++) {
        valuation earliest = points.items[i];
        int64_t least = FAR;
        for (uint32_t clock = 1; clock < rig->size; clock++)
            least = earliest.of[clock] < least ? earliest.of[clock] : least;
        for (uint32_t clock = 1; clock < rig->size; clock++)
            earliest.of[clock] -= least;
        vec_push(rig->arena, &points, earliest);
    }
    zone_past(of);
    expect_around(of, &points);
}

static void add_corners_with(rig *rig, cloud *to, zone of, uint32_t clock, int64_t value)
{
    size_t first = to->count;
    add_corners(rig, to, of);
    for (size_t i = first; i < to->count; i++)
        to->items[i].of[clock] = value;
}

static void resetting(rig *rig)
{
    zone of = random_zone(rig);
    uint32_t clock = random_clock(rig), value = below(rig, LARGEST_VALUE);
    cloud points = {0};
    add_corners_with(rig, &points, of, clock, (int64_t)value * UNIT);
    zone_reset(of, clock, (int32_t)value);
    expect_around(of, &points);
}

static void freeing(rig *rig)
{
    zone of = random_zone(rig);
    uint32_t clock = random_clock(rig);
    cloud points = {0};
    add_corners_with(rig, &points, of, clock, 0);
    add_corners_with(rig, &points, of, clock, FAR);
    zone_free(of, clock);
    expect_around(of, &points);
}

static void remapping(rig *rig)
{
    zone from = random_zone(rig), to = zone_new(rig->arena, 1 + below(rig, MOST_CLOCKS));
    uint32_t sources[MOST_CLOCKS + ZONE_LANES] = {0};
    int32_t values[MOST_CLOCKS + ZONE_LANES] = {0};
    for (uint32_t clock = 1; clock < to.size; clock++) {
        sources[clock] = below(rig, rig->size);
        values[clock] = sources[clock] ? 0 : (int32_t)below(rig, LARGEST_VALUE);
    }
    cloud points = corners(rig, from, NULL, 0);
    for (size_t i = 0; i < points.count; i++) {
        valuation before = points.items[i];
        for (uint32_t clock = 0; clock < to.size; clock++)
            points.items[i].of[clock] = before.of[sources[clock]] + (int64_t)values[clock] * UNIT;
    }
    zone_remap(to, from, sources, values);
    expect_around(to, &points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME(bounds),
        GAME(negation),
        GAME(making_and_copying),
        GAME(constraining),
        GAME(constraining_by_several),
        GAME(intersection),
        GAME(closing),
        GAME(inclusion),
        GAME(hull),
        GAME(future),
        GAME(future_with_stopwatches),
        GAME(past),
        GAME(resetting),
        GAME(freeing),
        GAME(remapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
