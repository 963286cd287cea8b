/* A state variable is *free* if only the facts restrict its next value. It is then an input in all
 * but name, as is a variable that says whose turn it is. Every move writes it, so that no move is
 * local. Shortcuts are the moves between the other variables, which take it as an input. */
#pragma once

#include "circuit/moves.h"

/* Empty unless there are free bits and several shortcuts. */
typedef struct {
    index_vec free_bits;
    literal_vec facts; /* those that read a free bit */

    /* The steps from states that meet the facts. Each goes on to any free bits that meet them. */
    move_vec moves;
} shortcut_set;

shortcut_set find_shortcuts(arena *arena, const netlist *of);
