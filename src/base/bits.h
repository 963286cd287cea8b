/* Sets of small numbers, one bit each. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

static inline size_t bits_words(size_t count)
{
    return (count + 63) / 64;
}

/* An empty set with room for the numbers below `count`. */
static inline uint64_t *bits_new(arena *arena, size_t count)
{
    return arena_array(arena, uint64_t, bits_words(count));
}

static inline bool bits_has(const uint64_t *set, size_t number)
{
    return set[number / 64] >> number % 64 & 1;
}

static inline void bits_add(uint64_t *set, size_t number)
{
    set[number / 64] |= UINT64_C(1) << number % 64;
}

static inline void bits_remove(uint64_t *set, size_t number)
{
    set[number / 64] &= ~(UINT64_C(1) << number % 64);
}
