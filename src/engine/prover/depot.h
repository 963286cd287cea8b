/* Bounded searches that properties share. Those whose cones are alike form a convoy, which looks
 * for their symptoms. */
#pragma once

#include "circuit/blast.h"
#include "engine/bounded/convoy.h"
#include "evidence/trace.h"

typedef struct depot depot;

depot *depot_new(arena *arena, blaster *blaster, const property *listed, size_t count,
                 uint64_t most_steps);

typedef struct {
    convoy_status status; /* left behind, for a property that must be searched alone */
    uint32_t least_steps;
    trace *counterexample; /* if one was found; in `results` */
} depot_report;

/* Works for about that much effort. Each property is told of its end only once. */
depot_report depot_advance(depot *all, const property *asked, uint64_t effort, arena *results);
