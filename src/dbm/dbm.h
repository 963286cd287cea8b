/* Zones, as difference bound matrices in canonical form (Dill; Bengtsson and Yi). */
#pragma once

#include "base/vec.h"

/* Twice the constant, plus one unless the bound is strict. So a lesser bound is a tighter one. */
typedef int32_t bound;

#define UNBOUNDED INT32_MAX
#define AT_MOST_ZERO 1

/* Sums of three bounds within this do not overflow. */
#define BOUND_LIMIT (1 << 29)

static inline bound bound_new(int32_t constant, bool is_strict)
{
    return 2 * constant + !is_strict;
}

static inline int32_t bound_constant(bound of)
{
    return of >> 1;
}

static inline bool bound_is_strict(bound of)
{
    return !(of & 1);
}

/* Neither is UNBOUNDED. */
static inline bound bound_add(bound first, bound second)
{
    return first + second - ((first | second) & 1);
}

/* The clock `left` minus the clock `right` is within `limit`. Clock 0 is always zero. */
typedef struct {
    uint32_t left, right;
    bound limit;
} constraint;

typedef VEC(constraint) constraint_vec;

static inline constraint constraint_negated(constraint of)
{
    return (constraint){of.right, of.left, 1 - of.limit};
}

/* `places` says where each clock is in a zone; NULL puts each in its own place. */
static inline constraint constraint_placed(constraint of, const uint32_t *places)
{
    return places ? (constraint){places[of.left], places[of.right], of.limit} : of;
}

/* A view of a matrix over `size` clocks, clock 0 among them. It is never empty: an operation that
 * would make it so returns false and leaves it meaningless. */
typedef struct {
    bound *bounds;
    uint32_t size;
} zone;

enum {
    ZONE_LANES = 8
};

/* Rows are padded with UNBOUNDED to whole vectors. */
static inline size_t zone_stride(uint32_t size)
{
    return ((size_t)size + ZONE_LANES - 1) / ZONE_LANES * ZONE_LANES;
}

static inline bound *zone_row(zone of, uint32_t clock)
{
    return of.bounds + clock * zone_stride(of.size);
}

/* The one valuation in which every clock is zero. */
zone zone_new(arena *arena, uint32_t size);
zone zone_clone(arena *arena, zone of);
void zone_copy(zone to, zone from);

bool zone_constrain(zone of, constraint added);
bool zone_constrain_all(zone of, const constraint *all, size_t count, const uint32_t *places);
bool zone_intersect(zone of, zone other);

/* Whether some valuation of the zone meets the constraint. */
static inline bool zone_admits(zone of, constraint tried)
{
    bound opposite = zone_row(of, tried.right)[tried.left];
    return opposite == UNBOUNDED || bound_add(opposite, tried.limit) >= AT_MOST_ZERO;
}

bool zone_includes(zone outer, zone inner);

/* A bit for each bound that is loose, such as one that leaves open which of two clocks is older. If
 * no bound of one matrix is below another's, its sketch has all the bits of the other's. */
uint32_t zone_sketch(zone of);

void zone_future(zone of);
void zone_past(zone of);

/* The least zone that holds the future when the marked clocks stand still. */
void zone_future_stopping(zone of, const bool *is_stopped);

void zone_reset(zone of, uint32_t clock, int32_t value);
void zone_free(zone of, uint32_t clock); /* it may have any value */
void zone_hull(zone of, zone other);

/* Clock i of `to` is clock `sources[i]` of `from` or, where that is 0, has the value `values[i]`.
 * Other values are 0. */
void zone_remap(zone to, zone from, const uint32_t *sources, const int32_t *values);

/* Makes a matrix canonical. Returns false if it is empty. */
bool zone_close(zone of);

/* ---- Federations: unions of zones of one size, which own their matrices ---- */

typedef VEC(zone) federation;

/* Of one zone, which is cloned. */
federation federation_of(arena *arena, zone only);
federation federation_clone(arena *arena, const federation *of);

/* Takes `added` over, unless a member includes it; drops the members that it includes. */
void federation_add(arena *arena, federation *to, zone added);

void federation_constrain(federation *of, constraint added);
federation federation_intersection(arena *arena, const federation *first, const federation *second);

/* Takes away the valuations that meet all the constraints, or that are in the other federation. */
void federation_exclude(arena *arena, federation *from, const constraint *all, size_t count);
void federation_subtract(arena *arena, federation *from, const federation *removed);
