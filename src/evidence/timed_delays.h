/* Sets of delays: finite unions of intervals. */
#pragma once

#include "base/random.h"
#include "base/vec.h"
#include "evidence/timed_rational.h"

/* A place between numbers: just before `at`, or just after it. */
typedef struct {
    rational at;
    bool is_after;
} cut;

/* The set begins at its first cut, ends at the second, begins again at the third, and so on. They
 * ascend strictly. A set is never changed, so sets may share their cuts. */
typedef VEC(cut) delay_set;

delay_set delays_from(arena *arena, cut low);

/* Both ends belong to it. */
delay_set delays_between(arena *arena, rational low, rational high);

delay_set delays_in_both(arena *arena, delay_set first, delay_set second);
delay_set delays_in_either(arena *arena, delay_set first, delay_set second);
delay_set delays_without(arena *arena, delay_set first, delay_set second);

bool delays_contain(delay_set of, rational delay);

static inline bool delays_are_bounded(delay_set of)
{
    return of.count % 2 == 0;
}

/* The least delay of a set that is not empty. If there is no least, it is the one in the first
 * interval that ends at the simplest time, within `slack` of its start unless that is NULL. */
rational delays_earliest(arena *arena, delay_set of, rational now, rational slack);

/* One from any part of a set that is not empty, which also ends at a simple time. */
rational delays_at_random(arena *arena, delay_set of, rational now, random_source *random);
