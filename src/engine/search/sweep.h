/* Visits every state that a task's successors lead to, on any number of threads, and can go on
 * where it was halted. It knows how each state was reached, at a few bits a state. */
#pragma once

#include "engine/search/expander.h"
#include "engine/search/mail.h"
#include "engine/search/search.h"
#include "store/store.h"
#include "store/tree.h"

#define NO_STATE UINT32_MAX
#define BEFORE_START (UINT32_MAX - 1)

typedef struct sweep sweep;
typedef struct scout scout;

typedef struct {
    /* Each appends to the successors of the scout's expander, which has visited `scout.state`. They
     * run on any thread, and may run on one state more than once. */
    void (*start)(scout *own);
    void (*expand)(scout *own, lineage reached_by);

    expander_client client; /* its context will be the scout */
    void *context;
    size_t private_bytes; /* of `scout.private` */
    size_t sighting_count;

    /* If edges are kept, a successor whose lineage is DROPPED_EDGE gets none, and each other has
     * so many words at its place in `scout.tags`. */
    bool keeps_edges;
    uint32_t tag_words;

    /* Unless it is 0, the sweep uses the options' fleet, and this tells it from others. */
    uint64_t identity;
} sweep_task;

enum {
    DROPPED_EDGE = 1,
};

/* From `child` on, states were found from `parent` or one of the next few, at that rank. */
typedef struct {
    uint32_t child, parent, rank;
} birth;

struct scout {
    sweep *sweep;
    unsigned number;
    arena *arena;
    expander *expander;
    uint32_t state; /* being expanded, or BEFORE_START */
    const uint32_t *key;
    index_vec tags;
    void *private; /* the task's; zero at first */

    VEC(birth) births;
    uint64_t steps;
    uint32_t depth;
    mailbag *mailbags;        /* by rank, if there are several; or NULL */
    delivery_span deliveries; /* that it has yet to store */
    struct scout_inner *inner;
};

struct sweep {
    arena *arena;
    const plan *plan;
    sweep_task task;
    visit_order order;
    state_tree states;
    store *edges;
    frontier frontier;
    struct skim *skim; /* for bit-state hashing, in place of the store and the frontier */
    fleet *fleet;      /* or NULL, as is the next */
    struct relay *relay;
    scout **scouts;
    unsigned threads;
    index_vec initial; /* in the order in which the task gave them, perhaps with repeats */
    bool has_started, has_dived, is_looking_back;
    bool is_roundabout; /* the latest path that was traced, still; see shortcut.h */
    uint32_t *visited_row;
    roster *refilled;
    atomic_uint parts_refilled;
    uint64_t most_expanded;
    _Atomic uint64_t expanded;
    uint64_t effort; /* of all scouts */

    /* The first state at which each thing that the task looks for was seen, or NO_STATE. */
    _Atomic uint32_t *sightings;
    atomic_bool has_news;
};

sweep *sweep_new(arena *arena, const plan *by, sweep_task task, const search_options *options);

/* Goes on until there is a new sighting, or about so many states have been expanded in all. Returns
 * true once every state has been. */
bool sweep_advance(sweep *of, uint64_t most_expanded);

/* The parts of that, for a relay. Exploring is of this rank's states alone. */
void sweep_start(sweep *of);
void sweep_explore(sweep *of, uint64_t most_expanded);
void sweep_grow_store(sweep *of);
void sweep_refill(sweep *of, roster *emptied);
void sweep_run_scouts(sweep *of, unsigned count, job_function *job);

/* For a task: it has seen something at the scout's state. */
void sweep_sight(scout *own, size_t sighting);

/* The tags of a successor, which start as zero only if `clears`. */
uint32_t *scout_tags(scout *own, size_t successor, bool clears);

/* ---- While it is not advancing ---- */

uint64_t sweep_count(const sweep *of);

/* How many of its states can be expanded in the time of so many of a common model's, and no more
 * than that. */
uint64_t sweep_states_for(const sweep *of, uint64_t common_states);

/* Has the first scout's expander visit a state. Returns its key, which lasts until the next call.
 */
const uint32_t *sweep_visit(sweep *of, uint32_t state);

/* The task's successors of any reachable state, with no sighting. Empty them afterwards. */
batch *sweep_expand_aside(sweep *of, const uint32_t *key);

/* Runs the task's start likewise, and keeps nothing. */
void sweep_look_at_start(sweep *of);

/* By command, whether any scout has fired it. */
bool *sweep_fired(sweep *of);

birth sweep_birth_of(const sweep *of, uint32_t state);

/* The state, from a birth's `parent` on, that leads to the one with this key. */
uint32_t sweep_parent_among(sweep *of, uint32_t first, const uint32_t *key);

/* The states from an initial one to this one; none for BEFORE_START. */
index_vec sweep_path_to(sweep *of, arena *arena, uint32_t state);

/* Adds its work to the summary. */
void sweep_account(const sweep *of, search_summary *summary);

/* Each edge is a target and then its tags. A state that has not been expanded has none. */
typedef struct {
    const uint32_t *next, *end;
} edge_span;

static inline edge_span sweep_edges(const sweep *of, uint32_t state)
{
    handle list = tree_root(&of->states)->notes[state];
    if (!list)
        return (edge_span){NULL, NULL};
    const uint32_t *words = store_at(of->edges, list);
    return (edge_span){words + 1, words + 1 + words[0]};
}
