/* What a shelf is made of: one record, which is the usual case; or a rack of a few; or a fork,
 * which parts a crowd by one difference of clocks, so that most of it need not be looked at. */
#pragma once

#include "base/stress.h"
#include "engine/timed/shelf.h"

#define PEEK(place) atomic_load_explicit(&(place), memory_order_acquire)
#define POST(place, value) atomic_store_explicit(&(place), value, memory_order_release)

/* Capacities of racks. With the heading, each is twice the one before. */
enum {
    FIRST_RACK = 2,
    LARGEST_PLAIN_RACK = UNLESS_STRESSED(14, 2),
    FULL_RACK = UNLESS_STRESSED(30, 6),
};

typedef struct {
    handle no_state;  /* 0, where a record has its state */
    uint8_t capacity; /* 0 for a fork */
    _Atomic uint8_t count;
    _Atomic uint16_t additions; /* to the whole shelf, if this is its top */
} heading;

/* Unless it is plain, the records are followed by the sketches of their zones. */
typedef struct {
    heading heading;
    _Atomic handle records[];
} rack;

typedef struct {
    shelf part;
    _Atomic uint32_t weight;         /* the zones that were ever added */
    _Atomic bound least[2], most[2]; /* their bounds on the difference, and on its opposite */
} fork_side;

/* Zones whose bound on `left - right` is above the threshold are on the second side. */
typedef struct {
    heading heading;
    uint16_t left, right;
    bound threshold;
    fork_side sides[2];
} shelf_fork;

static inline const compact_zone *shelved_zone(const zone_graph *graph, handle record)
{
    return graph_zone(graph, ((const shelved *)store_at(graph->store, record))->zone);
}

/* Sets the difference and the threshold that part the zones of a full rack best, with some on each
 * side. */
void fork_choose(shelf_fork *made, const zone_graph *graph, const rack *full);

/* Counts a zone in, and returns the number of its side. */
unsigned fork_admit(shelf_fork *at, const compact_zone *added);
