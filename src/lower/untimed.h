/* A network without clocks, as a protocol whose steps are the composer's actions.
 *
 * It has every run-time error of the network. It may have more, since it can come to a guard that
 * faults before it knows that a committed process rules the action out. */
#pragma once

#include "network/network.h"
#include "protocol/protocol.h"

/* A process and one of its edges. */
typedef struct {
    uint32_t process;
    const edge *edge;
} party;

typedef struct {
    const char *obstacle; /* why there is no protocol, or NULL */
    protocol *protocol;   /* with the network's cells at their own addresses, and no requirement */

    /* By command. A step has one command for each mover, the sender first and with the same
     * choice; its other commands have no edge. */
    VEC(party) parties;

    const code *can_idle; /* time may pass */
} untimed;

/* Read all queries first. With `names_channels`, a step's action is its channel. */
untimed lower_untimed(arena *arena, const network *of, bool names_channels);

/* The actions of such a protocol. */
name_table untimed_actions(arena *arena, const network *of);
