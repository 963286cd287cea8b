/* The zone engine: reachability, deadlock, liveness and extrema on a timed network. */
#pragma once

#include "evidence/timed_path.h"
#include "vm/vm.h"

typedef enum {
    SEARCH_BREADTH_FIRST,
    SEARCH_DEPTH_FIRST,
    SEARCH_RANDOM_DEPTH_FIRST,
} search_order;

typedef enum {
    PATH_SOME,
    PATH_SHORTEST, /* in actions */
    PATH_FASTEST,  /* in time, if the earliest delays are chosen for it */
} path_wish;

typedef enum {
    STORE_EXACT,
    STORE_BIT_STATE,   /* may miss states */
    STORE_CONVEX_HULL, /* may add states */
    STORE_NOTHING,     /* random walks, for the engine's own use */
} store_kind;

enum {
    EDGE_UNUSED,
    EDGE_FAULTS, /* it is taken, but only into a run-time error */
    EDGE_TAKEN,
};

typedef _Atomic uint8_t edge_use;

typedef struct {
    search_order order;
    path_wish path;
    store_kind store;
    vm_tier tier;
    unsigned threads; /* at least 1 */
    bool non_zeno;
    bool may_walk;      /* a goal may be reached by a random walk, whatever `order` says */
    bool no_reductions; /* no symmetry, and every cell is part of a state */
    bool count_states;

    /* NULL, or the ranks and their checkpoints. The store is then exact. Several ranks search
     * breadth first, for some path. */
    struct fleet *fleet;

    /* NULL, or by process and edge, to be found. Under symmetry, one process of a family may be
     * credited with what another does. */
    edge_use *const *edge_uses;

    /* Called once for each query, as soon as it is decided or known to stay unknown, on the calling
     * thread and in any order. The outcome lives in the engine's `results`. */
    void (*on_outcome)(void *context, size_t query, const timed_outcome *answer);

    /* Called for the first run-time error that is met, if any is, and likewise. */
    void (*on_fault)(void *context, const timed_path *path);
    void *context;
} timed_options;

typedef struct {
    uint64_t zones_explored, zones_stored;
    uint64_t most_on_a_rank, bytes_sent; /* with a fleet */
    uint64_t discrete_states;            /* the reachable ones, if `count_states` */
    const char *count_doubt; /* NULL, or why that number or the uses of edges may be wrong */
} timed_statistics;

/* No query is unsupported or malformed. A stop by the budget leaves some without an outcome. */
void timed_check(arena *results, const network *of, const query *queries, size_t count,
                 const timed_options *options, timed_statistics *statistics);
