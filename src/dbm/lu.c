#include "dbm/lu.h"

#include "dbm/lanes.h"

/* Below every bound, even with one added. */
#define FAR_BELOW (-2 * BOUND_LIMIT)

/* Whether the clock is beyond the limit throughout the zone. */
INLINED bool is_beyond(zone of, uint32_t clock, int32_t limit)
{
    return of.bounds[clock] < bound_new(-limit, false);
}

VECTORISED void zone_extrapolate(zone of, lu_limits limits, bound *scratch)
{
    size_t stride = zone_stride(of.size);
    for (size_t j = 0; j < stride; j += ZONE_LANES)
        lanes_at(scratch + j) = lanes_at(of.bounds + j) < 1 - 2 * lanes_at(limits.upper + j);

    lanes changes = {0};
    for (uint32_t i = 1; i < of.size; i++) {
        bound *row = zone_row(of, i);
        bound most =
            is_beyond(of, i, limits.lower[i]) ? FAR_BELOW : bound_new(limits.lower[i], false);
        row[i] = UNBOUNDED;
        for (size_t j = 0; j < stride; j += ZONE_LANES) {
            lanes old = lanes_at(row + j), dropped = (old > most) | lanes_at(scratch + j);
            changes |= dropped & (old != UNBOUNDED);
            lanes_at(row + j) = lanes_choose(dropped, UNBOUNDED, old);
        }
        row[i] = AT_MOST_ZERO;
    }
    bool has_changed = lanes_any(&changes);
    for (uint32_t j = 1; j < of.size; j++) {
        bound least =
            limits.upper[j] == NO_LIMIT ? AT_MOST_ZERO : bound_new(-limits.upper[j], true);
        has_changed |= scratch[j] && of.bounds[j] != least;
        of.bounds[j] = scratch[j] ? least : of.bounds[j];
    }
    if (has_changed)
        zone_close(of);
}

VECTORISED void zone_simulation_floor(zone floor, zone of, lu_limits limits)
{
    size_t stride = zone_stride(of.size);
    for (size_t j = 0; j < stride; j += ZONE_LANES) {
        lanes least = lanes_at(of.bounds + j);
        lanes is_idle = (least < 1 - 2 * lanes_at(limits.upper + j)) | (least == UNBOUNDED);
        lanes rounded = lanes_choose(is_idle, FAR_BELOW, least + (least & ~is_idle & 1));
        for (uint32_t i = 0; i < of.size; i++) {
            lanes most = rounded + (limits.lower[i] == NO_LIMIT ? FAR_BELOW : 2 * limits.lower[i]);
            most = lanes_choose(is_idle, FAR_BELOW, most);
            lanes_at(floor.bounds + i * stride + j) = lanes_at(of.bounds + i * stride + j);
            lanes_lower(floor.bounds + i * stride + j, &most);
        }
    }
}

void zone_inclusion_floor(zone floor, zone of)
{
    zone_copy(floor, of);
    for (uint32_t i = 0; i < of.size; i++)
        for (size_t j = of.size; j < zone_stride(of.size); j++)
            zone_row(floor, i)[j] = FAR_BELOW;
}
