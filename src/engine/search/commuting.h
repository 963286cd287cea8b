/* Steps that commute need be tried in one order only (Bošnački, Elkind, Genest and Peled: edge-lean
 * search). In a state that was first reached by a command, those of lower rank that commute with it
 * are skipped. Every state is still found, by a shortest path, whatever the order of the search. */
#pragma once

#include "engine/search/plan.h"

/* What the steps that begin with one command can touch, control cells included. What an actor goes
 * on to do at independent points is left out: only its own steps could tell. */
typedef struct {
    address_ranges reads, writes;
} step_footprint;

/* By rank; NULL if that would take too long. */
const step_footprint *find_step_footprints(const plan *of);

/* Sets the plan's `sleepers`, if that is sound and quick. */
void find_sleepers(plan *of, const step_footprint *steps);
