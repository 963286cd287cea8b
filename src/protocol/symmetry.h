/* Sorts the members of a protocol's scalar sets by what a state says of them, so that symmetric
 * states get the same order. */
#pragma once

#include "protocol/symmetry_plan.h"

typedef struct sorter sorter;

/* For one thread. */
sorter *sorter_new(arena *arena, const symmetry_plan *plan, const program *data);

/* It keeps up with a state, which at first has the initial values. Tell it of each stored cell that
 * has changed. */
void sorter_notice(sorter *sorter, uint32_t address, cell value);

/* Picks a renaming that takes nearly all states of one orbit to the same state. Returns false if it
 * is the identity. */
bool sorter_sort(sorter *sorter);

/* That renaming: the new number of each member, set after set. */
const uint32_t *sorter_renaming(const sorter *sorter);
