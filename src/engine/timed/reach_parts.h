/* The inside of a search for all zones. */
#pragma once

#include <string.h>

#include "base/random.h"
#include "engine/timed/lossy.h"
#include "engine/timed/rank.h"

typedef struct {
    reach *search;
    unsigned number;
    budget own_budget; /* unused by the first, which has the caller's */
    budget *budget;
    arena *arena;
    explorer *explorer;
    store_cursor cursor;
    receiver receiver;
    random_source random;

    handle expanding;
    bool overtakes;       /* the node being added covers one that has been expanded */
    index_vec found;      /* for the next level, or the stack of a depth-first search */
    index_vec ranks;      /* of those, if the search goes by ranks */
    index_vec overtaking; /* to expand at once */
    index_vec added;      /* all its nodes, if there are checkpoints */
    struct desk *desk;    /* for its mail, among several ranks */
    sighting fault;
    const code_fault *gap;
    uint64_t explored, stored, wasted;
    char padding[64]; /* keeps the next worker off this one's cache lines */
} worker;

/* A letter that has come. */
typedef struct {
    const struct letter *letter;
    uint64_t hash; /* of its discrete state */
} delivery;

struct reach_inner {
    arena *arena;
    lossy_search *lossy; /* which then stands in for all the rest */
    worker *workers;
    index_vec level;
    bool is_level_odd;
    const ranking *ranking; /* or NULL */
    index_vec *by_rank;
    uint32_t lowest_rank;
    size_t round_end;
    uint64_t round_allowance; /* the effort that the caller has left */
    unsigned ranks, own_rank; /* of the fleet; 1 and 0 if there is none */
    unsigned stretches;       /* in this round */
    VEC(delivery) deliveries;
    atomic_bool is_pausing;
    char padding[64];
    atomic_size_t taken; /* of `level` */
    atomic_size_t delivered;
};

/* Another thread may be setting the other flag. If one is lost, a node is expanded in vain, or its
 * successors are overtaken late; a locked instruction would cost more. */
static inline void set_flag(reach_node *of, uint32_t flag)
{
    uint32_t marks = atomic_load_explicit(&of->marks, memory_order_relaxed);
    atomic_store_explicit(&of->marks, marks | flag, memory_order_relaxed);
}

static inline size_t renaming_bytes(const reach *search)
{
    return search->options.symmetry ? search->options.symmetry->members : 0;
}

static inline bool may_poll(const reach *search)
{
    return search->graph->abstraction.model->plan->may_poll;
}

static inline size_t tail_bytes(const reach *search)
{
    return renaming_bytes(search) + (may_poll(search) ? sizeof(action_id) : 0);
}

static inline size_t node_bytes(const reach *search)
{
    return sizeof(reach_node) + tail_bytes(search);
}

static inline void write_tail(const reach *search, uint8_t *tail, const uint8_t *renaming,
                              action_id action)
{
    if (search->options.symmetry)
        memcpy(tail, renaming, renaming_bytes(search));
    if (may_poll(search))
        memcpy(tail + renaming_bytes(search), &action, sizeof action);
}

/* An action and this rank in one number, for the marks of a node. */
static inline uint32_t origin_of(const reach *search, action_id action)
{
    uint32_t listed = action < FIRST_POLLED_ACTION ? (uint32_t)action : 0;
    return listed * search->inner->ranks + search->inner->own_rank;
}

static inline action_id action_in(const reach *search, uint32_t origin, const uint8_t *tail)
{
    action_id action = origin / search->inner->ranks;
    if (may_poll(search))
        memcpy(&action, tail + renaming_bytes(search), sizeof action);
    return action;
}

static inline action_id action_of(const reach *search, const reach_node *reached)
{
    return action_in(search, reached->marks >> NODE_FLAG_BITS, reached->tail);
}

static inline unsigned rank_of_parent(const reach *search, const reach_node *of)
{
    return (of->marks >> NODE_FLAG_BITS) % search->inner->ranks;
}

/* The tables read the same bits of a hash as the fleet does. */
static inline unsigned owner_of(const reach *search, uint64_t hash)
{
    return fleet_owner(search->options.fleet, scramble(hash));
}

/* ---- reach_add.c ---- */

receiver reach_receiver(worker *own);

/* How a zone was reached. */
typedef struct {
    handle parent;
    uint32_t origin;
    action_id action;
    const uint8_t *renaming;
} descent;

/* Adds a piece of the explorer's successor, unless it is covered. It does not poll the budget. */
void reach_add_piece(worker *own, zone piece, descent from);

/* ---- reach.c ---- */

/* Expands up to `most` nodes of the level or the stack, and those that overtake. */
void reach_expand(reach *search, size_t most);

/* Runs a job for each of the first workers, which it is given. */
void reach_run_workers(reach *search, size_t count, job_function *job);

/* ---- reach_levels.c ---- */

/* Makes a level of what the workers have found, or of some of it. Returns false if it is empty
 * throughout the fleet. */
bool reach_begin_level(reach *search);

void reach_go_by_ranks(reach *search);

/* ---- reach_mail.c ---- */

void mail_open_desk(worker *own);

/* For `explorer_split`, with a worker as its context. */
void mail_piece(void *context, action_id action, zone piece);

bool mail_is_waiting(const worker *at);
void mail_post(worker *from, unsigned to);
void mail_store(reach *search, const kripke_message *mail);

/* ---- reach_relay.c ---- */

void relay_round(reach *search);

/* Turns this rank's counts into those of all. */
void relay_add_up(reach *search);
