/* What can be told of a protocol's data without running it. */
#pragma once

#include "flow/walk.h"
#include "protocol/protocol.h"

/* Ascending, and with gaps between them. */
typedef VEC(interval) address_ranges;

/* Runs `address` over all of them. */
#define ranges_each(address, ranges)                                                               \
    vec_each (range_of_##address, ranges)                                                          \
        for (uint32_t address = (uint32_t)range_of_##address->low;                                 \
             (address) <= (uint32_t)range_of_##address->high; (address)++)

/* Sorts and joins ranges that came in any order. */
void ranges_tidy(address_ranges *ranges);

typedef struct {
    interval addresses;
    bool is_stale; /* it may see a value from before the command */
    cell consumer; /* the state cell that it only helps to compute, or NO_ADDRESS */
} cell_read;

/* All that a command can do to state cells, carried cells and the last resort. Its own control cell
 * is not listed. A wide range may take in other cells too. */
typedef struct {
    address_ranges guard_reads, reads, writes; /* `reads` includes the guard's */
    VEC(cell_read) uses;
    index_vec overwritten; /* surely */
} footprint;

typedef struct {
    const protocol *protocol;
    const interval *values;      /* by address: what the cell can ever hold */
    const footprint *footprints; /* by command */

    /* By address; the start menu is left out. */
    const uint32_t *owner;      /* the one actor that uses the cell, or NO_ACTOR */
    const uint32_t *controlled; /* the actor whose control cell it is, or NO_ACTOR */
    const bool *is_written;

    const interval *start_points;  /* by actor: where code can put it */
    const bool *is_shared_scratch; /* by address: it is carried, or the last resort */
    int64_t allowance;             /* for one walk */
} dossier;

/* It holds for the protocol's commands and propositions, and for the conditions of `asked`. */
dossier *dossier_new(arena *arena, const protocol *of, const requirement *const *asked,
                     size_t count);

/* For one of those conditions, or a part of it. */
footprint dossier_footprint(const dossier *of, arena *arena, const code *condition);
