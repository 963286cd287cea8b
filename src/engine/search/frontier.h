/* The states that wait to be expanded, for several threads. One list is taken oldest first. The
 * other holds what dives have found: a dive takes its newest, and its oldest are taken along with
 * the first list, by depth. So a dive wastes no work, and hides nothing shallow for long. */
#pragma once

#include <pthread.h>

#include "engine/search/plan.h"

enum {
    PARCEL_STATES = 32,
};

/* States with consecutive numbers. */
typedef struct parcel {
    struct parcel *previous, *next;
    uint32_t first, count, depth;
    lineage lineages[PARCEL_STATES];
} parcel;

typedef struct {
    parcel *first, *last;
} parcel_list;

void parcels_append(parcel_list *to, parcel *added);

/* Moves all of `more` to the end. */
void parcels_join(parcel_list *to, parcel_list *more);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    parcel_list wide, deep;
    unsigned holders; /* the threads that may yet add some */
    unsigned waiters;
    bool is_levelled; /* no depth is begun before the one above has ended */
    uint32_t level;   /* of what was last taken oldest first */
    atomic_bool is_halted;
} frontier;

void frontier_open(frontier *opened, arena *arena, bool is_levelled);

static inline bool frontier_is_empty(const frontier *checked)
{
    return !checked->wide.first && !checked->deep.first;
}

/* One thread's dealings with the frontier. */
typedef struct {
    parcel_list taken, found;
    bool is_holder;
    bool is_diving; /* what it has taken, and so what it finds, belongs to a dive */
} frontier_share;

/* Hands in what was found, and takes about `wanted` states: the oldest, or else the newest one for
 * a dive, which goes into `spare` unless it is alone in its parcel. `taken` must be empty. It waits
 * while others may yet find some. False if all is done, or the frontier is halted. */
bool frontier_exchange(frontier *with, frontier_share *own, size_t wanted, parcel **spare);

/* Hands in what was found, and gives back what is left in `taken`. */
void frontier_leave(frontier *left, frontier_share *own);

void frontier_halt(frontier *halted);
