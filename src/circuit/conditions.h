/* The plain conditions within properties. */
#pragma once

#include "circuit/circuit.h"
#include "logic/atoms.h"

/* Adds the largest parts of a property that have no temporal operator and are not yet `seen`. */
void add_conditions(arena *arena, const property *asked, map *seen, atom_vec *conditions);
