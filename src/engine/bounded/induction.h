/* The step of k-induction (Sheeran, Singh and Stålmarck). Its base is a bounded search. */
#pragma once

#include "circuit/mapping.h"
#include "evidence/certificate.h"

typedef struct induction induction;

/* The layout must have all latches. */
induction *induction_new(arena *arena, const cell_layout *cells);

/* Whether, for some depth up to `most`, no path of distinct states is bad after that many good
 * positions. After a stop it goes on where it was. */
bool induction_search(induction *step, uint64_t most);

/* The depth that is being tried, or that has served. */
uint32_t induction_depth(const induction *step);

/* It proves the schematic safe if no run with fewer steps than the depth is bad. */
certificate induction_certificate(const induction *step);

size_t induction_bytes(const induction *step);
