/* Runs code on intervals instead of values, and reports all that any real run can do.
 *
 * While its fuel lasts, a walk unrolls loops and follows each call with the facts at hand. After
 * that it visits each node once, and each routine once for all its callers. */
#pragma once

#include "base/map.h"
#include "flow/facts.h"

enum {
    NO_ADDRESS = -1,
    MOST_CELLS_SCANNED = 256, /* an access that may mean more is not followed cell by cell */
};

/* One CODE_EMIT, with bounds on its operands. */
typedef struct {
    uint32_t kind;
    interval operands[3];
    cell spacing;    /* the last operand is its low end plus a multiple of this */
    bool is_certain; /* every run of the code that does not fault emits it */
} possible_effect;

typedef struct walker walker;

/* Each may be NULL. Addresses lie in memory. */
typedef struct {
    /* `is_stale` if the value may be from before the step. It matters only if the cell `consumer`
     * does, unless that is NO_ADDRESS. */
    void (*read)(walker *walk, interval addresses, bool is_stale, cell consumer);
    void (*write)(walker *walk, interval addresses, interval values);
    void (*compare)(walker *walk, cell address, cell with);
    void (*emit)(walker *walk, possible_effect emitted);

    /* Stands in for the walk of a routine on behalf of all its callers. Returns its results. */
    interval (*summarise)(walker *walk, const routine *called);
} walk_listener;

/* Set the first group and leave the rest zero. It may serve for many walks. */
struct walker {
    arena *scratch;
    const program *program;
    const interval *always; /* by address: what the cell may hold */
    walk_listener listener;
    void *context;
    int64_t allowance;          /* the fuel of each walk */
    struct fuel_ledger *ledger; /* or NULL */

    facts now;           /* the caller sets it before a walk, which leaves what holds after */
    bool is_summarising; /* the present code is walked once on behalf of all its callers */

    int64_t fuel;
    bool is_certain;
    cell consumer;
    struct frame *frame;
    map summaries;
};

/* The fuel that each routine has taken, in walks that may share it. One that has taken much is no
 * longer followed, or many calls of one large routine would take quadratic time. Set `arena`. */
typedef struct fuel_ledger {
    arena *arena;
    map by_routine;
} fuel_ledger;

/* Returns the values that it may yield. If `is_used` is false, nothing depends on them. */
interval walk_code(walker *walk, const code *run, bool is_used);

/* Goes on with the runs in which it yields true. */
void walk_guard(walker *walk, const code *guard);

/* A set of addresses in which all that a range adds is found in near constant time each. */
typedef struct {
    uint32_t *skips; /* by address: how many from here on are known to be members */
} address_set;

static inline address_set address_set_new(arena *arena, const program *of)
{
    return (address_set){arena_array(arena, uint32_t, of->cells.count + 1)};
}

static inline bool address_set_has(address_set set, uint32_t address)
{
    return set.skips[address] > 0;
}

/* Adds and returns the first of `addresses` that is missing, or else NO_ADDRESS. */
static inline cell address_set_add_next(address_set set, interval addresses)
{
    uint32_t at = (uint32_t)addresses.low;
    while (set.skips[at]) {
        set.skips[at] += set.skips[at + set.skips[at]];
        at += set.skips[at];
    }
    if (at > (uint32_t)addresses.high)
        return NO_ADDRESS;
    set.skips[at] = 1;
    return (cell)at;
}
