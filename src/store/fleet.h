/* The ranks of one check. All run the same code and take the same decisions, so they come to the
 * same calls here in the same order. A rank that is alone is a fleet too.
 *
 * When one rank stops, each other stops for the same reason, at its next exchange. */
#pragma once

#include "base/diagnostic.h"
#include "kripke.h"

typedef struct fleet {
    unsigned own, count;
    uint64_t bytes_sent;             /* by this rank */
    struct checkpoints *checkpoints; /* or NULL */
    diagnostics *messages;
    struct fleet_inner *inner;
} fleet;

/* `ranks` is NULL for a rank that is alone. Call `fleet_leave` in the end, come what may. */
fleet *fleet_new(arena *arena, const kripke_ranks *ranks, diagnostics *messages);

/* For a search that may have none. */
static inline bool fleet_is_spread(const fleet *of)
{
    return of && of->count > 1;
}

/* Why a property is unknown on several ranks. */
#define NOT_SPREAD "only safety is spread over ranks; `kripke check` takes this"

/* The rank that a state with this hash belongs to. It reads the high half. */
static inline unsigned fleet_owner(const fleet *of, uint64_t hash)
{
    return (unsigned)((hash >> 32) * of->count >> 32);
}

/* ---- Exchanges, of which none polls the budget ---- */

/* Appends to the next message for a rank, which may be this one. */
void fleet_post(fleet *of, unsigned to, const void *bytes, size_t size);

/* Sends what was posted. Work may go on, with a poll now and then, until it is received. */
void fleet_send(fleet *of);
void fleet_poll(const fleet *of);

/* By rank. The messages are aligned for any integer, and last until the next `fleet_send`. */
const kripke_message *fleet_receive(fleet *of);

/* A whole exchange, in which each rank tells all the same. */
const kripke_message *fleet_gather(fleet *of, const void *bytes, size_t size);
uint64_t fleet_greatest(fleet *of, uint64_t own);

/* Refuses unless all ranks have the same hash, of how a search that now begins treats states. */
void fleet_require_same_search(fleet *of, uint64_t hash);

/* The first rank whose number is not that of rank 0; or 0. */
unsigned fleet_dissenter(fleet *of, uint64_t own);

/* Tells the others that this rank has ended its check, and why: `error` is its last, or NULL. It
 * neither allocates nor stops. */
void fleet_leave(fleet *of, stop_reason reason, const char *error);
