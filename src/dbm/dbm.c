#include "dbm/dbm.h"

#include <string.h>

#include "dbm/lanes.h"

static size_t bytes_of(zone of)
{
    return of.size * zone_stride(of.size) * sizeof(bound);
}

zone zone_new(arena *arena, uint32_t size)
{
    zone made = {arena_array(arena, bound, size * zone_stride(size)), size};
    for (uint32_t i = 0; i < size; i++)
        for (size_t j = 0; j < zone_stride(size); j++)
            zone_row(made, i)[j] = j < size ? AT_MOST_ZERO : UNBOUNDED;
    return made;
}

zone zone_clone(arena *arena, zone of)
{
    budget_spend(arena_budget(arena), of.size / 4 + 1);
    return (zone){arena_copy(arena, of.bounds, bytes_of(of)), of.size};
}

void zone_copy(zone to, zone from)
{
    memcpy(to.bounds, from.bounds, bytes_of(from));
}

INLINED bool constrain(zone of, constraint added)
{
    if (added.limit >= zone_row(of, added.left)[added.right])
        return true;
    if (!zone_admits(of, added))
        return false;
    size_t stride = zone_stride(of.size);
    const bound *through = zone_row(of, added.right);
    for (bound *row = of.bounds, *end = row + of.size * stride; row < end; row += stride) {
        if (row[added.left] == UNBOUNDED)
            continue;
        bound first = bound_add(row[added.left], added.limit);
        if (first < row[added.right])
            relax_row(row, through, first, stride);
    }
    return true;
}

VECTORISED bool zone_constrain(zone of, constraint added)
{
    return constrain(of, added);
}

/* Upper bounds all end at clock 0, so one pass over the rows serves them all. */
VECTORISED bool zone_constrain_all(zone of, const constraint *all, size_t count,
                                   const uint32_t *places)
{
    size_t uppers = 0, stride = zone_stride(of.size);
    for (size_t k = 0; k < count; k++) {
        if (all[k].right && !constrain(of, constraint_placed(all[k], places)))
            return false;
        uppers += !all[k].right;
    }
    bool is_tighter = false;
    for (size_t k = 0; uppers && k < count; k++) {
        constraint upper = constraint_placed(all[k], places);
        if (all[k].right || upper.limit >= zone_row(of, upper.left)[0])
            continue;
        if (!zone_admits(of, upper))
            return false;
        is_tighter = true;
        for (bound *row = of.bounds + stride, *end = of.bounds + of.size * stride; row < end;
             row += stride) {
            bound via =
                row[upper.left] == UNBOUNDED ? UNBOUNDED : bound_add(row[upper.left], upper.limit);
            row[0] = via < row[0] ? via : row[0];
        }
    }
    for (uint32_t i = 1; is_tighter && i < of.size; i++)
        if (zone_row(of, i)[0] != UNBOUNDED)
            relax_row(zone_row(of, i), of.bounds, zone_row(of, i)[0], stride);
    return true;
}

bool zone_intersect(zone of, zone other)
{
    for (uint32_t i = 0; i < of.size; i++)
        for (uint32_t j = 0; j < of.size; j++)
            if (zone_row(other, i)[j] < zone_row(of, i)[j] &&
                !zone_constrain(of, (constraint){i, j, zone_row(other, i)[j]}))
                return false;
    return true;
}

VECTORISED bool zone_includes(zone outer, zone inner)
{
    for (size_t k = 0; k < outer.size * zone_stride(outer.size); k += ZONE_LANES) {
        lanes beyond = lanes_at(inner.bounds + k) > lanes_at(outer.bounds + k);
        if (lanes_any(&beyond))
            return false;
    }
    return true;
}

VECTORISED uint32_t zone_sketch(zone of)
{
    static const wrapping_lanes BITS = {1, 2, 4, 8, 16, 32, 64, 128};
    wrapping_lanes halves[2] = {{0}, {0}};
    for (uint32_t j = 0, byte = 0; j < of.size; j += ZONE_LANES) {
        wrapping_lanes bits = BITS & (wrapping_lanes)(LANE_NUMBERS < (bound)(of.size - j));
        lanes tight = lanes_choose(LANE_NUMBERS == -(bound)j, BOUND_LIMIT, AT_MOST_ZERO);
        for (uint32_t i = 0; i < of.size; i++, byte++) {
            lanes is_loose = lanes_at(zone_row(of, i) + j) > (i ? tight : (lanes){0});
            halves[byte / 4 % 2] |= ((wrapping_lanes)is_loose & bits) << byte % 4 * 8;
        }
    }
    /* Few clocks leave the upper half of each byte free. */
    wrapping_lanes both = halves[0] | halves[1] << 4 | halves[1] >> 28;
    uint32_t sketch = 0;
    for (int i = 0; i < ZONE_LANES; i++)
        sketch |= both[i];
    return sketch;
}

void zone_future(zone of)
{
    for (uint32_t i = 1; i < of.size; i++)
        zone_row(of, i)[0] = UNBOUNDED;
}

void zone_past(zone of)
{
    for (uint32_t j = 1; j < of.size; j++) {
        of.bounds[j] = AT_MOST_ZERO;
        for (uint32_t i = 1; i < of.size; i++)
            if (zone_row(of, i)[j] < of.bounds[j])
                of.bounds[j] = zone_row(of, i)[j];
    }
}

void zone_future_stopping(zone of, const bool *is_stopped)
{
    for (uint32_t i = 1; i < of.size; i++)
        for (uint32_t j = 0; !is_stopped[i] && j < of.size; j++)
            if (!j || is_stopped[j])
                zone_row(of, i)[j] = UNBOUNDED;
}

static bound shifted(bound of, int32_t by)
{
    return of == UNBOUNDED ? of : of + 2 * by;
}

void zone_reset(zone of, uint32_t clock, int32_t value)
{
    for (uint32_t i = 0; i < of.size; i++) {
        zone_row(of, clock)[i] = shifted(of.bounds[i], value);
        zone_row(of, i)[clock] = shifted(zone_row(of, i)[0], -value);
    }
    zone_row(of, clock)[clock] = AT_MOST_ZERO;
}

void zone_free(zone of, uint32_t clock)
{
    for (uint32_t i = 0; i < of.size; i++) {
        zone_row(of, clock)[i] = UNBOUNDED;
        zone_row(of, i)[clock] = zone_row(of, i)[0];
    }
    zone_row(of, clock)[clock] = AT_MOST_ZERO;
}

VECTORISED void zone_remap(zone to, zone from, const uint32_t *sources, const int32_t *values)
{
    size_t stride = zone_stride(to.size);
    for (uint32_t i = 0; i < to.size; i++) {
        const bound *source = zone_row(from, sources[i]);
        bound *row = zone_row(to, i);
        lanes_at(row + stride - ZONE_LANES) = (lanes){0} + UNBOUNDED;
        for (uint32_t j = 0; j < to.size; j++)
            row[j] = source[sources[j]];
    }
    for (uint32_t i = 1; i < to.size; i++)
        if (values[i])
            zone_reset(to, i, values[i]);
}

void zone_hull(zone of, zone other)
{
    for (size_t k = 0; k < of.size * zone_stride(of.size); k++)
        of.bounds[k] = other.bounds[k] > of.bounds[k] ? other.bounds[k] : of.bounds[k];
}

VECTORISED bool zone_close(zone of)
{
    size_t stride = zone_stride(of.size);
    for (uint32_t k = 0; k < of.size; k++) {
        const bound *through = zone_row(of, k);
        for (uint32_t i = 0; i < of.size; i++) {
            bound *row = zone_row(of, i);
            if (i == k || row[k] == UNBOUNDED)
                continue;
            relax_row(row, through, row[k], stride);
            if (row[i] < AT_MOST_ZERO)
                return false;
        }
    }
    return true;
}
