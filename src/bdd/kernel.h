/* What the files of the BDD kernel share. Nothing outside src/bdd includes this.
 *
 * An edge is twice a node's index, plus one if it is complemented. Node 0 is the constant false,
 * and a node's low edge is never complemented. */
#pragma once

#include <setjmp.h>

#include "base/stress.h"
#include "bdd/bdd.h"

typedef struct {
    uint32_t level; /* the constant lies just below the last level */
    bdd low, high;
    uint32_t scratch; /* a stamp for traversals, or the reference count while sifting */
} bdd_node;

/* `tag` is the third operand of an if-then-else, or else has its top bit set. */
typedef struct {
    bdd f, g;
    uint32_t tag;
    bdd result;
} cache_entry;

#define TAG_AND UINT32_C(0x80000000)
#define TAG_XOR (TAG_AND + 1)
#define TAG_RESTRICT (TAG_AND + 2)
#define TAG_INTERSECTS (TAG_AND + 3)
#define FIRST_FREE_TAG (TAG_AND + 4)

typedef struct root_set {
    bdd_vec roots;
    struct root_set *previous, *next;
} root_set;

typedef struct {
    uint32_t variable;
    uint8_t action;
} plan_entry;

struct bdd_plan {
    arena *owner;
    uint32_t tag;
    VEC(plan_entry) entries;
};

/* When to reorder; see `reordering_is_due`. */
typedef struct {
    size_t size_after;     /* live nodes after the last reordering */
    uint64_t effort_after; /* the budget's effort then */
    double patience;       /* grows while sifting disappoints, and puts the next off */
} reordering_state;

struct bdd_manager {
    bdd_node *nodes;
    cache_entry *cache;
    uint32_t *unique; /* open addressing; an index, with spare high bits taken from the hash */
    bdd *stack_top;
    uint32_t capacity; /* of nodes, a power of two; `unique` has twice as many places */
    uint32_t cache_shift, unique_shift;
    int32_t fuel; /* recursions until the budget is next told */

    uint64_t *in_use; /* a bit for each node, as of the last collection */
    uint64_t free_bits;
    uint32_t free_word;

    uint8_t *actions; /* of the loaded plan, by level */
    uint32_t plan_tag, plan_end;
    index_vec plan_levels;

    bdd_vec stack; /* results of open frames, then the operands of recursions under way */
    root_set root_sets;

    uint32_t levels;
    index_vec level_of, variable_at, group_of;

    arena *arena;
    budget *budget;
    uint32_t next_tag, stamp;
    size_t live;                  /* nodes after the last collection */
    uint64_t misses;              /* of the cache, since then */
    uint64_t work;                /* all misses ever */
    uint32_t collections_at_size; /* since the tables last grew */
    uint64_t made, node_deadline; /* nodes ever made, and when `bdd_and_within` gives up */
    jmp_buf *restart;             /* of the operation under way, if it can start again */
    bool reorder_wanted;
    reordering_state reordering;
};

enum {
    FUEL = UNLESS_STRESSED(256, 4)
};

typedef enum {
    RESTART_REORDERED = 1,
    RESTART_TOO_LARGE,
} restart_cause;

/* ---- nodes.c ---- */

void tables_open(bdd_manager *bdds);

/* Sets `in_use` and `live` from the roots. */
void mark_live_nodes(bdd_manager *bdds);

/* Enters the nodes in use into the unique table, and starts allocating among the others. */
void index_live_nodes(bdd_manager *bdds);

/* Doubles the nodes and `in_use`, leaving the unique table to be indexed anew. */
void grow_nodes(bdd_manager *bdds);

void clear_cache(bdd_manager *bdds);

/* For when the cache has been overwritten many times since the last collection. */
void review_cache(bdd_manager *bdds);

/* ---- manager.c ---- */

typedef struct {
    bdd f, g, h;
    const void *context;
} operands;

typedef bdd recursion(bdd_manager *bdds, const operands *given);

/* Runs a recursion to its end, starting it again after each reordering, and keeps the result. */
bdd run_operation(bdd_manager *bdds, recursion *operation, operands given);

/* The same, unless it makes more than about `node_limit` nodes. */
bool run_within(bdd_manager *bdds, recursion *operation, operands given, size_t node_limit,
                bdd *result);

/* Makes room on the stack for the deepest recursion. */
void reserve_stack(bdd_manager *bdds);

void refuel(bdd_manager *bdds);

/* ---- apply.c, product.c, sift.c ---- */

bdd conjoin(bdd_manager *bdds, bdd f, bdd g);
bdd take_product(bdd_manager *bdds, bdd f, bdd g, const bdd_plan *plan);
void unload_plan(bdd_manager *bdds);
bool reordering_is_due(const bdd_manager *bdds);
void reorder_as_due(bdd_manager *bdds);

/* ---- The inner loop ---- */

static inline const bdd_node *node_of(const bdd_manager *bdds, bdd f)
{
    return &bdds->nodes[f >> 1];
}

static inline uint32_t level_of(const bdd_manager *bdds, bdd f)
{
    return node_of(bdds, f)->level;
}

static inline bool is_constant(bdd f)
{
    return f <= BDD_TRUE;
}

static inline uint32_t upper_level(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

typedef struct {
    bdd low, high;
} branches;

static inline branches branches_of(const bdd_manager *bdds, bdd f)
{
    const bdd_node *node = node_of(bdds, f);
    return (branches){node->low ^ (f & 1), node->high ^ (f & 1)};
}

/* The cofactors by the variable at `level`, which is not below the top of `f`. */
static inline branches branches_at(const bdd_manager *bdds, bdd f, uint32_t level)
{
    return level_of(bdds, f) == level ? branches_of(bdds, f) : (branches){f, f};
}

static inline bdd disjoin(bdd_manager *bdds, bdd f, bdd g)
{
    return conjoin(bdds, f ^ 1, g ^ 1) ^ 1;
}

static inline bdd protect(bdd_manager *bdds, bdd f)
{
    *bdds->stack_top++ = f;
    return f;
}

static inline void release(bdd_manager *bdds, size_t count)
{
    bdds->stack_top -= count;
}

static inline void count_step(bdd_manager *bdds)
{
    if (--bdds->fuel < 0)
        refuel(bdds);
}

static inline uint64_t hash_triple(uint32_t first, uint32_t second, uint32_t third)
{
    return first * UINT64_C(0x9e3779b97f4a7c15) + second * UINT64_C(0xc2b2ae3d27d4eb4f) +
           third * UINT64_C(0xd6e8feb86659fd93);
}

static inline cache_entry *cache_place(const bdd_manager *bdds, bdd f, bdd g, uint32_t tag)
{
    return &bdds->cache[hash_triple(f, g, tag) >> bdds->cache_shift];
}

static inline bool cache_find(const bdd_manager *bdds, bdd f, bdd g, uint32_t tag, bdd *result)
{
    const cache_entry *entry = cache_place(bdds, f, g, tag);
    *result = entry->result;
    return entry->f == f && entry->g == g && entry->tag == tag;
}

static inline bdd cache_store(bdd_manager *bdds, bdd f, bdd g, uint32_t tag, bdd result)
{
    *cache_place(bdds, f, g, tag) = (cache_entry){f, g, tag, result};
    return result;
}

/* The bits of a unique-table entry that are not needed for the index. */
static inline uint32_t fingerprint(const bdd_manager *bdds, uint64_t hash)
{
    return (uint32_t)(hash >> 8) & ~(bdds->capacity - 1);
}

bdd make_node_slowly(bdd_manager *bdds, uint32_t level, bdd low, bdd high);

static inline bdd make_node(bdd_manager *bdds, uint32_t level, bdd low, bdd high)
{
    if (low == high)
        return low;
    bdd negated = low & 1;
    low ^= negated;
    high ^= negated;

    uint64_t hash = hash_triple(low, high, level);
    uint32_t print = fingerprint(bdds, hash), last = 2 * bdds->capacity - 1;
    uint32_t place = (uint32_t)(hash >> bdds->unique_shift);
    for (uint32_t entry; (entry = bdds->unique[place]); place = (place + 1) & last) {
        uint32_t index = entry ^ print;
        if (index >= bdds->capacity)
            continue;
        const bdd_node *node = &bdds->nodes[index];
        if (node->low == low && node->high == high && node->level == level)
            return index << 1 | negated;
    }

    if (!bdds->free_bits)
        return make_node_slowly(bdds, level, low, high) ^ negated;
    uint32_t index = bdds->free_word * 64 + (uint32_t)__builtin_ctzll(bdds->free_bits);
    bdds->free_bits &= bdds->free_bits - 1;
    bdds->nodes[index] = (bdd_node){level, low, high, 0};
    bdds->unique[place] = print | index;
    return index << 1 | negated;
}

static inline bool is_in_use(const bdd_manager *bdds, uint32_t index)
{
    return bdds->in_use[index / 64] >> index % 64 & 1;
}

/* The first node in use after `index`, or 0. */
static inline uint32_t next_in_use(const bdd_manager *bdds, uint32_t index)
{
    for (index++; index < bdds->capacity; index = (index | 63) + 1) {
        uint64_t rest = bdds->in_use[index / 64] >> index % 64;
        if (rest)
            return index + (uint32_t)__builtin_ctzll(rest);
    }
    return 0;
}
