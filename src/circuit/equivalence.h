/* Finds the signals of a schematic that are constant or equal in all reachable states, whatever the
 * inputs: classes are guessed by simulation, and split until they are inductive (van Eijk). */
#pragma once

#include "circuit/schematic.h"

typedef struct sweeper sweeper;

sweeper *sweeper_new(arena *arena, const schematic *machine);

/* Returns stand-ins as `schematic_reduce` takes them. After a stop it goes on with the classes that
 * it had. */
const literal *sweeper_finish(sweeper *sweep);
