/* Zones as they are stored: unpadded, in the narrowest integers that hold their bounds. Equal zones
 * have equal bytes. */
#pragma once

#include "dbm/dbm.h"

typedef struct {
    uint16_t size;
    uint16_t width; /* of a bound, in bytes; the largest value stands for UNBOUNDED */
    unsigned char bounds[];
} compact_zone;

enum {
    /* Vectors are read and written whole, so this many bytes must exist beyond the end. */
    COMPACT_SLACK = ZONE_LANES * sizeof(bound)
};

/* The most bytes that a zone of this size takes, with the slack. */
size_t compact_room(uint32_t size);

/* Returns the bytes that it takes, or 0 if a bound is beyond BOUND_LIMIT. */
size_t zone_compact(compact_zone *to, zone from);

/* `to` has the right size. */
void compact_expand(zone to, const compact_zone *from);

/* Whether none of its bounds is below the floor's; see lu.h. */
bool compact_covers(const compact_zone *stored, zone floor);

bool compact_is_within(const compact_zone *stored, zone outer);
