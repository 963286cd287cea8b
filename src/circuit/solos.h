/* Where most variables may always keep their values, as the gates of an asynchronous circuit do,
 * changing one variable at a time goes a long way, and suits saturation. */
#pragma once

#include "circuit/moves.h"

/* Some of the steps from the states that meet `guards`. Empty if no move is of that kind. */
typedef struct {
    move_vec moves;
    literal_vec guards;
} solo_set;

solo_set find_solos(arena *arena, const netlist *of, const move_vec *moves);
