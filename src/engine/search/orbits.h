/* Renames the members of scalar sets in keys, so that the states of an orbit become one. A renaming
 * gives the new number of each member, set after set. */
#pragma once

#include "engine/search/plan.h"

typedef struct renamer renamer;

/* For one thread, and a plan that renames. Such a plan has no spare field. */
renamer *renamer_new(arena *arena, const plan *by);

/* Takes nearly all states of one orbit to the same state. False if a cell has left its values. */
bool renamer_canonicalise(renamer *of, uint32_t *key);

/* The renaming that it picked for that last. */
const uint32_t *renamer_latest(const renamer *of);

/* False likewise. */
bool renamer_apply(renamer *of, const uint32_t *renaming, uint32_t *key);

/* A member is a twin if the state stays the same when it changes places with the one before. Its
 * commands then lead to no other orbits than those of that one. Returns their ranks, as a row of
 * the plan's `sleepers`, or NULL for none. */
const uint64_t *renamer_find_twins(renamer *of, const uint32_t *key);
