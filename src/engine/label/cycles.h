/* Cycles that are fair and meet every mark. */
#pragma once

#include "engine/label/board.h"

typedef struct {
    uint64_t *core;      /* the nodes on such cycles */
    uint64_t *banned;    /* the arcs that none takes for the sake of strong fairness, or NULL */
    uint32_t *component; /* by node, without those arcs */
} fair_cycles;

/* Within a set of nodes; NULL is everywhere. Each demand of strong fairness may cost a round. */
fair_cycles find_fair_cycles(board *on, arena *arena, const web *in, const uint64_t *region);

/* Adds a short cycle to a route that ends in the core. */
void close_fair_cycle(board *on, arena *arena, const web *in, const fair_cycles *cycles,
                      route *extended);

/* Whether some cycles are unfair. */
bool board_has_fairness(const board *on);

/* The states that have a fair path. */
const uint64_t *board_fair_states(board *on);
