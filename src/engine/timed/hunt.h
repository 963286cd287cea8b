/* The depth-first search for a run that goes on for ever. */
#pragma once

#include "engine/timed/graph.h"

typedef struct {
    /* A maximal run, on which `region` has `value` throughout. */
    const probe *region;
    bool value;

    /* Or else runs that never reset `clock`, last as long as one likes, and end where `goal` holds.
     */
    const probe *goal;
    uint32_t clock;

    int32_t tick; /* if not 0, time must pass by this much again and again; any amount will do */
} quarry;

typedef struct {
    bool is_found;
    bool is_blurred; /* it has met a stopped clock, so finding nothing proves nothing */
    sighting fault, bad_query;
    uint64_t explored;
    struct hunt_inner *inner;
} hunt;

/* It shelves the zones that it has finished in `finished`, by state, or if that is NULL in the
 * notes of the graph's states. Hunts for one quarry may share those. Unless `shuffle` is 0, it
 * seeds the order of steps. */
hunt *hunt_new(arena *arena, zone_graph *graph, const quarry *sought, store_table *finished,
               unsigned shuffle);

/* Each gives an idle hunt somewhere to start: the initial state before any delay, or the part of a
 * stored zone where `trigger` holds, if there is one, and that meets `also`. */
void hunt_from_start(hunt *of);
void hunt_from(hunt *of, handle state, handle zone, const probe *trigger, constraint also);

bool hunt_is_idle(const hunt *of);

/* Goes on until it is idle, or has spent about `effort`, or has news: a run, or a first fault.
 * Returns whether it has. */
bool hunt_advance(hunt *of, uint64_t effort);

/* Appends the actions from the latest start to a node of the present search, such as a sighting's.
 */
void hunt_add_stem(const hunt *of, uint32_t node, arena *arena, action_ids *actions);

/* Appends the run in the region that was found, and says how it ends. */
void hunt_add_run(const hunt *of, arena *arena, timed_path *path);
