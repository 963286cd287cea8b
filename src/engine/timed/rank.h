/* How far along a state's processes are. Expanding low ranks first lets all the ways into a state
 * arrive, with their larger zones, before it is expanded (Herbreteau and Tran). */
#pragma once

#include "engine/timed/limits.h"

enum {
    RANK_COUNT = 1 << 12
};

typedef struct {
    const location_limits *model;
    uint32_t **by_location; /* by process: places in a topological order, but for the cycles */
} ranking;

const ranking *ranking_new(arena *arena, const location_limits *model);

uint16_t rank_of(const ranking *by, const cell *state);
