#include "engine/timed/tally.h"

#include <string.h>

void tally_add(arena *arena, tally *to, half_span added, int64_t step)
{
    size_t first = 0, end = to->count;
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (to->items[middle].high + step < added.low)
            first = middle + 1;
        else
            end = middle;
    }
    for (; end < to->count && to->items[end].low <= added.high + step; end++) {
        added.low = to->items[end].low < added.low ? to->items[end].low : added.low;
        added.high = to->items[end].high > added.high ? to->items[end].high : added.high;
    }
    vec_reserve(arena, to, to->count + 1);
    if (end != first + 1)
        memmove(to->items + first + 1, to->items + end, (to->count - end) * sizeof added);
    to->items[first] = added;
    to->count += first + 1 - end;
}

half_span span_of_difference(zone of, uint32_t left, uint32_t right)
{
    bound above = zone_row(of, left)[right], below = zone_row(of, right)[left];
    return (half_span){below == UNBOUNDED ? -ENDLESS : 1 - (int64_t)below,
                       above == UNBOUNDED ? ENDLESS : above - 1};
}

interval_vec tally_intervals(arena *arena, const tally *of)
{
    interval_vec intervals = {0};
    vec_each (each, of) {
        value_interval made = {{each->low >> 1, .is_attained = !(each->low & 1)},
                               {(each->high + 1) >> 1, .is_attained = !(each->high & 1)}};
        if (each->high == ENDLESS)
            made.high = (interval_end){.is_infinite = true};
        vec_push(arena, &intervals, made);
    }
    return intervals;
}
