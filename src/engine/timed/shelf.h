/* The nodes of one discrete state that no other covers. Threads read a shelf without a lock.
 *
 * The state's note names its one node, which is the usual case, or else an array of them. */
#pragma once

#include "engine/timed/graph.h"

typedef struct {
    handle state, zone, parent;
    uint32_t action;
    uint16_t level; /* counted round; or its rank, once the search goes by those */
    atomic_bool is_expanded, is_covered;
    uint8_t renaming[]; /* under symmetry, of the state that the action led to */
} reach_node;

/* Differs from an earlier one if a node has been added since; 0 if the shelf is empty. */
uint64_t shelf_version(const zone_graph *graph, handle state);

/* Whether some node covers the explorer's floor. */
bool shelf_covers(const zone_graph *graph, handle state, explorer *from);

typedef struct {
    handle node;
    zone zone;        /* of that node, in the explorer's frame `there` */
    uint64_t version; /* at which the shelf did not cover it */

    /* Called under a lock for each node that it covers, as that leaves the shelf. */
    void (*on_covered)(void *context, reach_node *covered);
    void *context;
} shelving;

/* Returns false if another thread has covered the node in the meantime. */
bool shelf_add(zone_graph *graph, store_cursor *cursor, explorer *from, const shelving *added);

/* The node at `place`, or 0 past the end. */
handle shelf_node(const zone_graph *graph, handle state, uint32_t place);
