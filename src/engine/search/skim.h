/* Bit-state hashing (Holzmann): a depth-first search that remembers a few bits of each state, and
 * so may take a new one for known. A state's number is its place on the stack. */
#pragma once

#include "engine/search/sweep.h"

typedef struct skim skim;

skim *skim_new(sweep *of);

/* As `sweep_advance`. */
bool skim_advance(skim *of, uint64_t most_expanded);

const uint32_t *skim_key(const skim *of, uint32_t state);
uint32_t skim_parent(const skim *of, uint32_t state);
uint64_t skim_count(const skim *of);
