/* Abstraction of zones by the largest constants that each clock is compared with. */
#pragma once

#include "dbm/dbm.h"

#define NO_LIMIT (-1)

/* By clock, the largest c in a test `x > c` and in a test `x < c`, or NO_LIMIT. Both are 0 for
 * clock 0, and both arrays are as long as a padded row. */
typedef struct {
    int32_t *lower, *upper;
} lu_limits;

/* Adds only valuations that some valuation of the zone simulates, and leaves finitely many zones:
 * the Extra+LU of Behrmann, Bouyer, Larsen and Pelanek. `scratch` has room for a row. */
void zone_extrapolate(zone of, lu_limits limits, bound *scratch);

/* Sets `floor` to a matrix, not a zone, such that another zone simulates every valuation of `of`
 * just when none of its bounds is below the floor's. This is the aLU test of Herbreteau, Srivathsan
 * and Walukiewicz, with what depends on `of` alone worked out once. */
void zone_simulation_floor(zone floor, zone of, lu_limits limits);

/* The same for plain inclusion. */
void zone_inclusion_floor(zone floor, zone of);
