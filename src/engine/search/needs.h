/* Which cells a search must keep: none whose value can never matter again. */
#pragma once

#include "protocol/dossier.h"

typedef struct {
    const bool *is_stored;   /* by address */
    const bool *is_observed; /* by address */

    /* By command: cells of its actor that are dead afterwards, and go back to their initial values
     * so that states which differ only there become one. */
    const index_vec *resets;

    bool keeps_all; /* as it turns out, nothing is dead */
} needs;

/* `observed` are the conditions that will be run on states. With `keeps_all`, nothing is dead. */
needs needs_find(arena *arena, const dossier *of, const code *const *observed, size_t count,
                 bool keeps_all);
