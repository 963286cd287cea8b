/* The values that a measure has been seen to take. */
#pragma once

#include "dbm/dbm.h"
#include "evidence/timed_path.h"

/* Counted in halves: 2v is the value v, and 2v + 1 all that lies between v and v + 1. */
typedef struct {
    int64_t low, high;
} half_span;

#define ENDLESS (INT64_MAX / 2)

/* Ascending and apart. */
typedef VEC(half_span) tally;

/* Spans that are `step` apart touch: 1 for a clock, and 2 for an integer. */
void tally_add(arena *arena, tally *to, half_span added, int64_t step);

/* The values that a zone allows. Both take places in it. */
half_span span_of_difference(zone of, uint32_t left, uint32_t right);

static inline half_span span_of_clock(zone of, uint32_t place)
{
    return span_of_difference(of, place, 0);
}

interval_vec tally_intervals(arena *arena, const tally *of);
