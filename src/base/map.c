#include "base/map.h"

enum {
    FIRST_CAPACITY = 8
};

struct map_entry {
    uint64_t inverted_key; /* so that zeroed memory is empty and 0 is a key */
    map_value value;
};

static struct map_entry *place_of(const map *map, uint64_t key)
{
    size_t mask = map->capacity - 1, at = scramble(key) & mask;
    while (map->entries[at].inverted_key && map->entries[at].inverted_key != ~key)
        at = (at + 1) & mask;
    return &map->entries[at];
}

map_value *map_find(const map *map, uint64_t key)
{
    if (!map->count)
        return NULL;
    struct map_entry *entry = place_of(map, key);
    return entry->inverted_key ? &entry->value : NULL;
}

static void grow(arena *arena, map *grown)
{
    map old = *grown;
    size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    grown->entries = arena_array(arena, struct map_entry, capacity);
    grown->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].inverted_key)
            *place_of(grown, ~old.entries[i].inverted_key) = old.entries[i];
    arena_resize(arena, old.entries, old.capacity * sizeof *old.entries, 0);
}

map_value *map_insert(arena *arena, map *map, uint64_t key)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    struct map_entry *entry = place_of(map, key);
    if (!entry->inverted_key) {
        entry->inverted_key = ~key;
        map->count++;
    }
    return &entry->value;
}
