/* What the files of a scout share. */
#pragma once

#include "engine/search/dive.h"
#include "engine/search/sweep.h"

typedef struct {
    uint32_t state, depth;
    const parcel *parcel; /* NULL unless it is a state of this rank */
    const void *group;    /* its parcel or its letter, if it has either */
    uint32_t rank;
    size_t end; /* of its successors */
} parent;

typedef struct {
    uint32_t place, owner;
} stranger;

struct scout_inner {
    budget budget; /* unless it is the first scout */
    frontier_share share;
    parcel *spare;
    diver diver;
    VEC(uint64_t) likings;
    store_cursor cursor;
    uint64_t dive_credit;
    uint64_t dives_unreported;

    VEC(parent) parents; /* of the states taken */
    uint32_t *parent_rows;
    size_t flushed, generated; /* parents */
    index_vec numbers;         /* of the successors */

    uint32_t latest_child;
    const void *latest_group;
    uint32_t rank, unpolled;
    VEC(stranger) strangers;
};

/* Takes the successors that other ranks own out of the batch. Each rank finds the initial states
 * itself, so those are not sent. */
void scout_mail_successors(scout *own);

/* Fills the batch from its next few deliveries, each of which stands for a parent. */
void scout_open_letters(scout *own);

/* Sees to it that there is a spare one. */
void scout_stock_parcel(scout *own);

/* False if the store must grow first. */
bool scout_store_successors(scout *own);

/* Mails or stores the batch, keeps its edges and empties it. False likewise; its parents are then
 * expanded again later. */
bool scout_flush(scout *own);

/* Spends the credit, if it does. */
bool scout_wants_dive(scout *own);

/* What each state that is taken breadth first earns for dives. */
uint64_t dive_credit_at(uint64_t expanded);

/* The dive goes on with the last successor that is new, so the few that it likes best go last. */
void scout_steer(scout *own, lineage latest);
