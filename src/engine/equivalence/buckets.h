/* Items in buckets. A bucket belongs to a block, has a key there, and lasts while it has items. */
#pragma once

#include "engine/equivalence/chain.h"
#include "engine/equivalence/lts.h"

typedef struct {
    uint64_t key;
    uint32_t block;
    chain items;
    uint32_t same_hash; /* the next such bucket or, in an unused one, the next unused; from 1 */
} bucket;

typedef struct {
    chain buckets; /* those that changed last come first */
    uint32_t count;
} bucket_list;

typedef struct {
    bucket *all;
    bucket_list *by_block;
    chain_link *bucket_links, *item_links;
    uint32_t *bucket_of; /* by item; NO_INDEX for none */

    uint32_t *by_hash;
    size_t hash_mask;
    uint32_t used_count, first_unused;
} buckets;

buckets buckets_new(arena *arena, size_t item_count, size_t block_count);

/* The item must be in none. Returns its bucket. */
uint32_t buckets_add(buckets *to, uint32_t item, uint32_t block, uint64_t key);

/* The item must be in one. */
void buckets_remove(buckets *from, uint32_t item);
