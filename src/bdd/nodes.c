/* The node table and the cache: allocation, collection by mark and sweep, and growth. */
#include <string.h>

#include "bdd/kernel.h"

#include "base/stress.h"

enum {
    FIRST_CAPACITY = UNLESS_STRESSED(1 << 12, 64),
    LAST_CAPACITY = 1 << 30,
    LAVISH_CAPACITY = 1 << 18,
    NODES_PER_CACHE_ENTRY = 2,
    BYTES_PER_NODE =
        sizeof(bdd_node) + 2 * sizeof(uint32_t) + sizeof(cache_entry) / NODES_PER_CACHE_ENTRY + 1,

    /* Garbage is worth keeping, since the cache may bring it back. So the tables also grow when
     * they fill often: at once while they are small, and ever more reluctantly. */
    SMALL_CAPACITY = UNLESS_STRESSED(1 << 15, 64),
    ROOMY_FACTOR = 64,

    NODES_PER_EFFORT = 8, /* collection is that much cheaper than recursion */
};

static size_t cache_size(const bdd_manager *bdds)
{
    return (size_t)1 << (64 - bdds->cache_shift);
}

/* While it is small, the cache is worth as many entries as there are nodes. */
static size_t least_cache_size(size_t capacity)
{
    return capacity > LAVISH_CAPACITY ? capacity / NODES_PER_CACHE_ENTRY : capacity;
}

static uint32_t shift_for(size_t size)
{
    return 64 - (uint32_t)__builtin_ctzll(size);
}

void tables_open(bdd_manager *bdds)
{
    bdds->capacity = FIRST_CAPACITY;
    bdds->nodes = arena_array(bdds->arena, bdd_node, FIRST_CAPACITY);
    bdds->in_use = arena_array(bdds->arena, uint64_t, FIRST_CAPACITY / 64);
    bdds->unique = arena_array(bdds->arena, uint32_t, (size_t)2 * FIRST_CAPACITY);
    bdds->cache = arena_array(bdds->arena, cache_entry, FIRST_CAPACITY / NODES_PER_CACHE_ENTRY);
    bdds->cache_shift = shift_for(FIRST_CAPACITY / NODES_PER_CACHE_ENTRY);
    mark_live_nodes(bdds);
    index_live_nodes(bdds);
}

static void mark(bdd_manager *bdds, bdd f)
{
    for (uint32_t index = f >> 1; !is_in_use(bdds, index); index = bdds->nodes[index].high >> 1) {
        bdds->in_use[index / 64] |= UINT64_C(1) << index % 64;
        bdds->live++;
        __builtin_prefetch(node_of(bdds, bdds->nodes[index].high));
        mark(bdds, bdds->nodes[index].low);
    }
}

void mark_live_nodes(bdd_manager *bdds)
{
    memset(bdds->in_use, 0, bdds->capacity / 8);
    bdds->in_use[0] = 1;
    bdds->live = 0;
    for (const bdd *kept = bdds->stack.items; kept < bdds->stack_top; kept++)
        mark(bdds, *kept);
    for (root_set *set = bdds->root_sets.next; set != &bdds->root_sets; set = set->next)
        vec_each (root, &set->roots)
            mark(bdds, *root);
}

void index_live_nodes(bdd_manager *bdds)
{
    uint32_t last = 2 * bdds->capacity - 1;
    bdds->unique_shift = shift_for((size_t)last + 1);
    memset(bdds->unique, 0, ((size_t)last + 1) * sizeof *bdds->unique);
    for (uint32_t index = 0; (index = next_in_use(bdds, index));) {
        const bdd_node *node = &bdds->nodes[index];
        uint64_t hash = hash_triple(node->low, node->high, node->level);
        uint32_t place = (uint32_t)(hash >> bdds->unique_shift);
        while (bdds->unique[place])
            place = (place + 1) & last;
        bdds->unique[place] = fingerprint(bdds, hash) | index;
    }
    bdds->free_word = 0;
    bdds->misses = 0;
    bdds->free_bits = ~bdds->in_use[0];
    bdds->budget->progress.nodes = bdds->live;
    bdds->budget->effort += (bdds->capacity + bdds->live) / NODES_PER_EFFORT;
}

void clear_cache(bdd_manager *bdds)
{
    memset(bdds->cache, 0, cache_size(bdds) * sizeof *bdds->cache);
}

static void forget_dead_results(bdd_manager *bdds)
{
    for (cache_entry *entry = bdds->cache, *end = entry + cache_size(bdds); entry < end; entry++) {
        bdd third = entry->tag & TAG_AND ? BDD_FALSE : entry->tag;
        uint32_t alive = is_in_use(bdds, entry->f >> 1);
        alive &= is_in_use(bdds, entry->g >> 1);
        alive &= is_in_use(bdds, third >> 1);
        alive &= is_in_use(bdds, entry->result >> 1);
        entry->f *= alive; /* no operation looks up a false first operand */
    }
}

/* A place is the top bits of a hash, so the entry at i moves to 2i or 2i + 1. */
static void grow_cache(bdd_manager *bdds)
{
    size_t size = cache_size(bdds), bytes = size * sizeof *bdds->cache;
    bdds->cache = arena_resize(bdds->arena, bdds->cache, bytes, 2 * bytes);
    bdds->cache_shift--;
    while (size--) {
        cache_entry moved = bdds->cache[size];
        bdds->cache[size].f = BDD_FALSE;
        if (moved.f != BDD_FALSE)
            cache_store(bdds, moved.f, moved.g, moved.tag, moved.result);
    }
}

/* Work that makes few nodes may still need many results, and without them it can go exponential. */
void review_cache(bdd_manager *bdds)
{
    bdds->misses = 0;
    size_t bytes = cache_size(bdds) * sizeof *bdds->cache;
    if (cache_size(bdds) < LAST_CAPACITY && 2 * bytes < budget_memory_left(bdds->budget))
        grow_cache(bdds);
}

void grow_nodes(bdd_manager *bdds)
{
    if (bdds->capacity == LAST_CAPACITY)
        budget_stop(bdds->budget, STOP_MEMORY);
    size_t nodes = bdds->capacity, node_bytes = nodes * sizeof *bdds->nodes;
    size_t unique_bytes = 2 * nodes * sizeof *bdds->unique;
    bdds->nodes = arena_resize(bdds->arena, bdds->nodes, node_bytes, 2 * node_bytes);
    bdds->in_use = arena_resize(bdds->arena, bdds->in_use, nodes / 8, nodes / 4);
    bdds->unique = arena_resize(bdds->arena, bdds->unique, unique_bytes, 2 * unique_bytes);
    bdds->capacity *= 2;
    while (cache_size(bdds) < least_cache_size(bdds->capacity))
        grow_cache(bdds);
    bdds->collections_at_size = 0;
}

static bool should_grow(const bdd_manager *bdds)
{
    size_t capacity = bdds->capacity;
    if (bdds->live > capacity - capacity / 8)
        return true;
    if (capacity == LAST_CAPACITY || capacity * BYTES_PER_NODE > budget_memory_left(bdds->budget))
        return false;
    if (capacity < SMALL_CAPACITY || bdds->live > capacity / 2)
        return true;
    return bdds->live * ROOMY_FACTOR > capacity &&
           bdds->collections_at_size > capacity / SMALL_CAPACITY;
}

void bdd_collect(bdd_manager *bdds)
{
    mark_live_nodes(bdds);
    forget_dead_results(bdds);
    index_live_nodes(bdds);
}

static void make_room(bdd_manager *bdds)
{
    mark_live_nodes(bdds);
    bdds->collections_at_size++;
    bdds->reorder_wanted = reordering_is_due(bdds);
    if (bdds->reorder_wanted && bdds->restart) {
        /* The unfinished results are still on the stack, so the new order suits them too. */
        reorder_as_due(bdds);
        longjmp(*bdds->restart, RESTART_REORDERED);
    }
    forget_dead_results(bdds);
    if (should_grow(bdds))
        grow_nodes(bdds);
    index_live_nodes(bdds);
}

bdd make_node_slowly(bdd_manager *bdds, uint32_t level, bdd low, bdd high)
{
    if (bdds->made > bdds->node_deadline)
        longjmp(*bdds->restart, RESTART_TOO_LARGE);
    while (!bdds->free_bits) {
        if (bdds->free_word + 1 < bdds->capacity / 64) {
            bdds->free_bits = ~bdds->in_use[++bdds->free_word];
            continue;
        }
        protect(bdds, low);
        protect(bdds, high);
        make_room(bdds);
        release(bdds, 2);
    }
    bdds->made += (uint64_t)__builtin_popcountll(bdds->free_bits);
    return make_node(bdds, level, low, high);
}
