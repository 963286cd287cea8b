/* A hash map from 64-bit keys to integers or pointers. A zeroed map is empty. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef union {
    uint64_t number;
    void *pointer;
    const void *constant;
} map_value;

typedef struct {
    struct map_entry *entries;
    size_t count, capacity;
} map;

/* The value under `key`, or NULL. It stays in place until the next insertion. */
map_value *map_find(const map *map, uint64_t key);

/* The value under `key`, inserted as zero if there was none. UINT64_MAX is not a key. */
map_value *map_insert(arena *arena, map *map, uint64_t key);

static inline uint64_t pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

/* A number that depends on every bit of `value`: the finaliser of SplitMix64. */
static inline uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}
