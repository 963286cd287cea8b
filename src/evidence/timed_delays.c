#include "evidence/timed_delays.h"

enum {
    ENDLESS_WIDTH = 10, /* how far random delays go into an interval with no end */
    FEWEST_PARTS = 4,
    MOST_PARTS = 1 << 20,
};

static int compare(cut first, cut second)
{
    int order = mpq_cmp(first.at, second.at);
    return order ? order : first.is_after - second.is_after;
}

delay_set delays_from(arena *arena, cut low)
{
    delay_set made = {0};
    vec_push(arena, &made, low);
    return made;
}

delay_set delays_between(arena *arena, rational low, rational high)
{
    delay_set made = delays_from(arena, (cut){low, false});
    vec_push(arena, &made, (cut){high, true});
    return made;
}

/* Whether a delay belongs to the result, by whether it is in the first set and in the second. */
typedef const bool truth_table[2][2];

static delay_set combine(arena *arena, delay_set first, delay_set second, truth_table belongs)
{
    delay_set made = {0};
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        int order = i == first.count    ? 1
                    : j == second.count ? -1
                                        : compare(first.items[i], second.items[j]);
        cut next = order < 0 ? first.items[i] : second.items[j];
        i += order <= 0;
        j += order >= 0;
        if (belongs[i % 2][j % 2] != made.count % 2)
            vec_push(arena, &made, next);
    }
    return made;
}

delay_set delays_in_both(arena *arena, delay_set first, delay_set second)
{
    return combine(arena, first, second, (truth_table){{false, false}, {false, true}});
}

delay_set delays_in_either(arena *arena, delay_set first, delay_set second)
{
    return combine(arena, first, second, (truth_table){{false, true}, {true, true}});
}

delay_set delays_without(arena *arena, delay_set first, delay_set second)
{
    return combine(arena, first, second, (truth_table){{false, false}, {true, false}});
}

bool delays_contain(delay_set of, rational delay)
{
    size_t passed = 0;
    while (passed < of.count && compare(of.items[passed], (cut){delay, false}) <= 0)
        passed++;
    return passed % 2;
}

/* It is the times that are kept simple, as the value of a clock is a difference of two of them. */
static rational simplest_delay(arena *arena, cut low, cut high, rational now)
{
    rational time =
        rational_simplest(arena, rational_sum(arena, now, low.at), !low.is_after,
                          high.at ? rational_sum(arena, now, high.at) : NULL, high.is_after);
    return rational_difference(arena, time, now);
}

rational delays_earliest(arena *arena, delay_set of, rational now, rational slack)
{
    cut low = of.items[0], high = of.count > 1 ? of.items[1] : (cut){0};
    if (!low.is_after)
        return low.at;
    if (slack) {
        cut near = {rational_sum(arena, low.at, slack), true};
        high = high.at && compare(high, near) < 0 ? high : near;
    }
    return simplest_delay(arena, low, high, now);
}

rational delays_at_random(arena *arena, delay_set of, rational now, random_source *random)
{
    size_t first = 2 * random_below(random, (of.count + 1) / 2);
    cut low = of.items[first];
    cut high = first + 1 < of.count
                   ? of.items[first + 1]
                   : (cut){rational_sum(arena, low.at, rational_of(arena, ENDLESS_WIDTH)), true};
    rational width = rational_difference(arena, high.at, low.at);
    if (!mpq_sgn(width))
        return low.at;
    long parts =
        mpq_cmp_si(width, MOST_PARTS, 1) > 0 ? MOST_PARTS : (long)mpq_get_d(width) + FEWEST_PARTS;
    long part = (long)random_below(random, (uint64_t)parts);
    rational step = rational_scaled(arena, width, 1, (unsigned long)parts);
    rational start = rational_sum(arena, low.at, rational_scaled(arena, step, part, 1));
    return simplest_delay(arena, part ? (cut){start, false} : low,
                          part + 1 < parts ? (cut){rational_sum(arena, start, step), false} : high,
                          now);
}
