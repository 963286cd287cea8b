/* The search for a run-time error of a circuit, by SAT. */
#pragma once

#include "engine/prover/pursuit.h"
#include "evidence/fault_search.h"

typedef struct fault_hunt fault_hunt;

fault_hunt *fault_hunt_new(arena *arena, const circuit *circuit, const pursuit_options *options);

/* Returns whether it has ended. */
bool fault_hunt_advance(fault_hunt *hunt, uint64_t effort, arena *results, fault_search *found);
