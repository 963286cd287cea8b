/* The inside of a hunt. */
#pragma once

#include "base/random.h"
#include "engine/timed/hunt.h"

#define TICK (NO_ACTION - 1)
#define NO_NODE UINT32_MAX

/* Nodes are numbered as they are met. */
typedef struct {
    handle state, zone, finished; /* the last has the shelf of its state */
    uint32_t parent;
    action_id action;
    bool is_done, leads_to_goal;
} node;

typedef struct {
    handle state, zone, finished; /* the last has the shelf of its state */
    uint32_t from;
    action_id action;
} step;

typedef struct {
    uint32_t from, to;
    action_id action;
} link;

/* The first node of a component that may still grow. */
typedef struct {
    uint32_t node;
    size_t first_step, first_link;
    bool has_progress, leads_to_goal;
} root;

typedef struct hunt_inner {
    hunt *hunt;
    arena *arena;
    zone_graph *graph;
    quarry sought;
    store_table *finished;
    bool shuffles;
    random_source random;
    explorer *explorer;
    store_cursor cursor;
    receiver receiver;

    VEC(node) nodes;
    map firsts;      /* by state: the zone and the number of its first node */
    map numbers;     /* by state and zone, of the other nodes */
    VEC(step) steps; /* still to be tried, the latest first */
    VEC(link) links; /* among the live nodes */
    VEC(root) roots;
    index_vec live;
    uint32_t expanding;
    ending ending;
} hunter;

static inline bool makes_progress(const hunter *own, action_id action)
{
    return !own->sought.tick || action == TICK;
}
