#include "base/names.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t key_of(const void *text, size_t length)
{
    return XXH3_64bits(text, length) >> 1;
}

static const name *in_chain(const name *chain, const void *text, size_t length)
{
    while (chain && (chain->length != length || memcmp(chain->text, text, length) != 0))
        chain = chain->same_hash;
    return chain;
}

const name *name_find(const name_table *table, const void *text, size_t length)
{
    const map_value *chain = map_find(&table->by_hash, key_of(text, length));
    return chain ? in_chain(chain->pointer, text, length) : NULL;
}

const name *name_intern(name_table *table, const void *text, size_t length)
{
    map_value *chain = map_insert(table->arena, &table->by_hash, key_of(text, length));
    const name *known = in_chain(chain->pointer, text, length);
    if (known)
        return known;
    name *fresh = arena_allocate(table->arena, 1, sizeof *fresh + length + 1);
    fresh->id = (uint32_t)table->by_id.count;
    fresh->length = (uint32_t)length;
    fresh->same_hash = chain->pointer;
    memcpy(fresh->text, text, length);
    vec_push(table->arena, &table->by_id, fresh);
    chain->pointer = fresh;
    return fresh;
}
