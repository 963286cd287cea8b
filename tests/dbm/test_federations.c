/* Each operation on federations, tried on valuations at and beside the corners of their zones. */
#include "clouds.h"

enum {
    MOST_ZONES = 3,
    MOST_CONSTRAINTS = 3,
    MOST_POINTS = 200,
    SIZE_LIMIT = ZONE_LANES + 1, /* beyond it, a difference has too many zones */
};

static federation random_federation(rig *rig)
{
    rig->size = rig->size < SIZE_LIMIT ? rig->size : SIZE_LIMIT;
    federation made = {0};
    for (uint32_t count = below(rig, MOST_ZONES + 1); count > 0; count--)
        vec_push(rig->arena, &made, random_zone(rig));
    return made;
}

static bool is_member(const valuation *point, const federation *of)
{
    for (size_t i = 0; i < of->count; i++)
        if (is_inside(point, of->items[i]))
            return true;
    return false;
}

/* Also checks that the zones are canonical. */
static void add_all_corners(rig *rig, cloud *to, const federation *of)
{
    for (size_t i = 0; i < of->count; i++) {
        cloud own = corners(rig, of->items[i], NULL, 0);
        expect_around(of->items[i], &own);
        add_corners(rig, to, of->items[i]);
    }
}

static cloud telling_points(rig *rig, const federation *first, const federation *second,
                            const federation *third)
{
    cloud all = {0}, chosen = {0};
    add_all_corners(rig, &all, first);
    add_all_corners(rig, &all, second);
    add_all_corners(rig, &all, third);
    while (all.count > 0 && chosen.count < MOST_POINTS) {
        valuation point = all.items[below(rig, (uint32_t)all.count)];
        vec_push(rig->arena, &chosen, point);
        point.of[random_clock(rig)] += below(rig, 2) ? NUDGE : -NUDGE;
        vec_push(rig->arena, &chosen, point);
    }
    return chosen;
}

static void making_and_cloning(rig *rig)
{
    zone only = random_zone(rig);
    cloud points = corners(rig, only, NULL, 0);
    federation made = federation_of(rig->arena, only);
    zone_reset(only, 1, 2 * LARGEST_VALUE);
    federation clone = federation_clone(rig->arena, &made);
    assert_int_equal(made.count, 1);
    assert_int_equal(clone.count, 1);
    expect_around(made.items[0], &points);
    zone_reset(made.items[0], 1, 2 * LARGEST_VALUE);
    expect_around(clone.items[0], &points);
}

static void adding(rig *rig)
{
    federation first = random_federation(rig), second = random_federation(rig), both = {0};
    for (size_t i = 0; i < first.count + second.count; i++) {
        zone added = i < first.count ? first.items[i] : second.items[i - first.count];
        federation_add(rig->arena, &both, zone_clone(rig->arena, added));
    }
    cloud points = telling_points(rig, &first, &second, &both);
    vec_each (at, &points)
        assert_int_equal(is_member(at, &both), is_member(at, &first) || is_member(at, &second));
    for (size_t i = 0; i < both.count; i++) {
        cloud own = corners(rig, both.items[i], NULL, 0);
        for (size_t j = 0; j < both.count; j++)
            assert_int_equal(are_inside(&own, both.items[j]), i == j);
    }
}

static void intersection(rig *rig)
{
    federation first = random_federation(rig), second = random_federation(rig);
    federation both = federation_intersection(rig->arena, &first, &second);
    cloud points = telling_points(rig, &first, &second, &both);
    vec_each (at, &points)
        assert_int_equal(is_member(at, &both), is_member(at, &first) && is_member(at, &second));
}

static void subtraction(rig *rig)
{
    federation first = random_federation(rig), second = random_federation(rig);
    federation rest = federation_clone(rig->arena, &first);
    federation_subtract(rig->arena, &rest, &second);
    cloud points = telling_points(rig, &first, &second, &rest);
    vec_each (at, &points)
        assert_int_equal(is_member(at, &rest), is_member(at, &first) && !is_member(at, &second));
}

static void constraining_and_excluding(rig *rig)
{
    federation whole = random_federation(rig);
    federation kept = federation_clone(rig->arena, &whole);
    federation rest = federation_clone(rig->arena, &whole);
    constraint all[MOST_CONSTRAINTS] = {0};
    size_t count = below(rig, MOST_CONSTRAINTS + 1);
    for (size_t i = 0; i < count; i++) {
        all[i] = random_constraint(rig);
        federation_constrain(&kept, all[i]);
    }
    federation_exclude(rig->arena, &rest, all, count);
    cloud points = telling_points(rig, &whole, &kept, &rest);
    vec_each (at, &points) {
        bool meets_all = true;
        for (size_t i = 0; i < count; i++)
            meets_all = meets_all && meets(at, all[i]);
        assert_int_equal(is_member(at, &kept), is_member(at, &whole) && meets_all);
        assert_int_equal(is_member(at, &rest), is_member(at, &whole) && !meets_all);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME(making_and_cloning),         GAME(adding), GAME(intersection), GAME(subtraction),
        GAME(constraining_and_excluding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
