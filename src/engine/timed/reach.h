/* The search for all reachable zones, which keeps only those that no other covers. It goes on in
 * rounds, each on as many threads as pay. */
#pragma once

#include "engine/timed/shelf.h"
#include "engine/timed/timed.h"
#include "store/checkpoint.h"

enum {
    NODE_IS_EXPANDED = 1,
    NODE_IS_COVERED = 2,
    NODE_IS_ON_ODD_LEVEL = 4,
    NODE_FLAG_BITS = 3,
};

/* It begins as `shelved` does. */
typedef struct {
    handle state, zone, parent;
    _Atomic uint32_t marks; /* above the flags, the action that led here and the parent's rank */

    /* Under symmetry, the renaming of the state that the action led to. Then, in a network that
     * may poll, the action, for which the marks have no room. */
    uint8_t tail[];
} reach_node;

static inline uint32_t reach_marks(uint32_t origin)
{
    return origin << NODE_FLAG_BITS;
}

static inline bool reach_node_has(const reach_node *of, uint32_t flag)
{
    return atomic_load_explicit(&of->marks, memory_order_relaxed) & flag;
}

typedef enum {
    VISIT_GO_ON,
    VISIT_PRUNE, /* leave its successors out */
    VISIT_PAUSE, /* expand it, and then end the round soon */
} visit_result;

typedef struct {
    search_order order;
    bool keeps_distances; /* every node is reached by the fewest actions */
    store_kind store;
    const symmetry *symmetry; /* or NULL */
    unsigned threads;
    clock_limit own;
    fleet *fleet; /* or NULL. A discrete state and all its zones belong to one rank. */

    /* Called for each node that is expanded, with the explorer open on it, on that explorer's
     * thread. `worker` is below `threads`. */
    visit_result (*visit)(void *context, unsigned worker, explorer *at, handle node);
    void *context;
} reach_options;

/* Of all ranks. */
typedef struct {
    uint64_t explored, stored, states;
    uint64_t most_stored, bytes_sent; /* with a fleet */
} reach_counts;

typedef struct {
    zone_graph *graph;
    reach_options options;
    sighting fault;        /* its node is 0 if the initial state faults */
    const code_fault *gap; /* some gap that a step has met, even if `fault` is a true error */
    reach_counts counts;
    bool is_complete;
    stop_reason stop; /* with a fleet, a limit ends the round; it can then only be saved */
    struct reach_inner *inner;
} reach;

reach *reach_new(arena *arena, zone_graph *graph, const reach_options *options);

/* From the initial state, unless it is read from a checkpoint. */
void reach_start(reach *search);

/* One more round. */
void reach_advance(reach *search);

static inline reach_node *reach_node_at(const reach *search, handle node)
{
    return store_at(search->graph->store, node);
}

/* Calls `visit` for each node that no other covers, until it returns false. */
void reach_each_stored(const reach *search, bool (*visit)(void *context, handle node),
                       void *context);

/* Appends the actions that lead to a node, and `last` from there unless that is NO_ACTION. */
void reach_add_path(const reach *search, handle node, action_id last, arena *arena,
                    action_ids *actions);

/* ---- With a fleet. All ranks call these together, and none polls the budget. ---- */

/* A node of this rank to which the same path leads as to a node of that one. */
handle reach_adopt(reach *search, unsigned rank, handle node);

typedef struct {
    handle name; /* that it had when it was saved */
    handle node;
} alias;

typedef VEC(alias) alias_vec;

void reach_write(checkpoint_file *to, reach *search);
alias_vec reach_read(checkpoint_file *from, arena *arena, reach *search);

/* This rank may call it alone. */
handle reach_node_named(const reach *search, const alias_vec *aliases, handle name);
