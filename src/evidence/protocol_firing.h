/* Single firings, which only the player's own files use. */
#pragma once

#include "evidence/protocol_player.h"

struct player_inner {
    budget *budget;
    vm *machine;
    map entries; /* by code */

    /* The cells that one command hands to the next: the state first, and then a few scratch cells.
     */
    index_vec kept;
    VEC(interval) state_ranges; /* the state cells again, to copy */
    size_t state_count;

    VEC(cell) trials; /* a stack of what is kept, to take back firings that were only tried */
    snapshot left;    /* the state from which a step is being followed */
};

/* These copy the first `count` of the cells that are kept, which takes in the state. */
void gather_cells(const player *of, cell *to, size_t count);
void scatter_cells(player *of, const cell *from, size_t count);

/* The menus that a step can begin from: one for each actor, or the one for the start. */
size_t first_menu_count(const player *of);
const menu *first_menu(const player *of, size_t number);

/* Decides whether the last resort is called for. Returns whether there is a step. */
bool begin_step(player *of);
void forget_step(player *of);

bool is_enabled(player *of, firing tried);
bool offers_firing(player *of, const menu *tried);

/* Runs an enabled firing, and leaves what it emits in the machine. */
mishap fire(player *of, firing chosen);
