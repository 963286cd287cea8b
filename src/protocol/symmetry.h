/* Renames the members of a protocol's scalar sets, so that symmetric states become one. */
#pragma once

#include "protocol/protocol.h"

/* A renaming gives the new number of each member, set after set. */
typedef struct renamer renamer;

/* For one thread. `is_stored` is by address, and closed under renaming; no other cell is read or
 * written. */
renamer *renamer_new(arena *arena, const protocol *of, const bool *is_stored);

/* It keeps up with a state, which at first has the initial values. Tell it of each stored cell that
 * has changed. */
void renamer_notice(renamer *renamer, uint32_t address, cell value);

/* Picks a renaming that takes nearly all states of one orbit to the same state. Returns false if it
 * is the identity, and otherwise does as `renamer_apply`. `memory` is the state it has noticed. */
bool renamer_canonicalise(renamer *renamer, const cell *memory, cell *renamed);

/* The renaming that was picked last. */
const uint32_t *renamer_latest(const renamer *renamer);

/* Writes every stored cell of `renamed`, which is another memory. The symmetry's `tidy` is still to
 * be run on it. */
void renamer_apply(renamer *renamer, const uint32_t *renaming, const cell *memory, cell *renamed);
