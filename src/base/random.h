/* Seeded random numbers that are the same on every machine (SplitMix64). */
#pragma once

#include "base/map.h"

typedef struct {
    uint64_t state; /* any seed will do */
} random_source;

static inline uint64_t random_next(random_source *source)
{
    source->state += 0x9e3779b97f4a7c15U;
    return scramble(source->state);
}

/* A number in [0, bound). */
static inline uint64_t random_below(random_source *source, uint64_t bound)
{
    return (uint64_t)((__uint128_t)random_next(source) * bound >> 64);
}
