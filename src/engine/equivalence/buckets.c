#include "engine/equivalence/buckets.h"

#include <string.h>

buckets buckets_new(arena *arena, size_t item_count, size_t block_count)
{
    size_t hash_count = 1;
    while (hash_count < item_count)
        hash_count *= 2;
    buckets made = {.all = arena_array(arena, bucket, item_count),
                    .by_block = arena_array(arena, bucket_list, block_count),
                    .bucket_links = arena_array(arena, chain_link, item_count),
                    .item_links = arena_array(arena, chain_link, item_count),
                    .bucket_of = arena_array(arena, uint32_t, item_count),
                    .by_hash = arena_array(arena, uint32_t, hash_count),
                    .hash_mask = hash_count - 1};
    memset(made.bucket_of, 0xFF, item_count * sizeof *made.bucket_of);
    return made;
}

/* What refers to the bucket, or would. */
static uint32_t *find_reference(const buckets *in, uint32_t block, uint64_t key)
{
    uint32_t *at = &in->by_hash[scramble(key + scramble(block)) & in->hash_mask];
    while (*at && (in->all[*at - 1].key != key || in->all[*at - 1].block != block))
        at = &in->all[*at - 1].same_hash;
    return at;
}

uint32_t buckets_add(buckets *to, uint32_t item, uint32_t block, uint64_t key)
{
    bucket_list *list = &to->by_block[block];
    uint32_t *reference = find_reference(to, block, key);
    if (*reference) {
        chain_remove(&list->buckets, to->bucket_links, *reference - 1);
    } else {
        *reference = to->first_unused ? to->first_unused : ++to->used_count;
        to->first_unused = to->all[*reference - 1].same_hash;
        to->all[*reference - 1] = (bucket){.key = key, .block = block};
        list->count++;
    }
    uint32_t number = to->bucket_of[item] = *reference - 1;
    chain_add(&list->buckets, to->bucket_links, number);
    chain_add(&to->all[number].items, to->item_links, item);
    return number;
}

void buckets_remove(buckets *from, uint32_t item)
{
    uint32_t number = from->bucket_of[item];
    bucket *left = &from->all[number];
    bucket_list *list = &from->by_block[left->block];
    from->bucket_of[item] = NO_INDEX;
    chain_remove(&left->items, from->item_links, item);
    chain_remove(&list->buckets, from->bucket_links, number);
    if (chain_first(left->items) != NO_INDEX) {
        chain_add(&list->buckets, from->bucket_links, number);
        return;
    }
    *find_reference(from, left->block, left->key) = left->same_hash;
    left->same_hash = from->first_unused;
    from->first_unused = number + 1;
    list->count--;
}
