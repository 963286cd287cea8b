/* A table is split into shards with open addressing. Finding a key takes no lock; adding one takes
 * that of its shard, which may then grow. */
#include "store/store.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/stress.h"

enum {
    CHUNK_UNITS = 1 << STORE_CHUNK_BITS,
    CHUNK_COUNT = 1 << (32 - STORE_CHUNK_BITS),
    MOST_CHUNKS_AT_ONCE = 32,
    SHARD_BITS = UNLESS_STRESSED(4, 1),
    FIRST_SLOTS = UNLESS_STRESSED(16, 2),
    LOCK_COUNT = 256,
    CACHE_LINE = 64,
};

typedef struct {
    atomic_bool is_held;
    char padding[CACHE_LINE - sizeof(atomic_bool)];
} spin_lock;

/* A slot holds the low half of a hash above a handle, or 0. */
typedef struct slots {
    size_t count;
    struct slots *retired;
    _Atomic uint64_t items[];
} slots;

typedef struct {
    _Atomic(slots *) slots;
    char padding[CACHE_LINE];
    size_t filled;
    spin_lock lock;
} shard;

struct store_table {
    shard shards[1 << SHARD_BITS];
};

/* An arena serves one thread, so this one has a budget of its own, and is used under the mutex. */
struct store_inner {
    pthread_mutex_t mutex;
    budget budget;
    arena *arena;
    size_t chunk_count;
    slots *retired;
    bool is_shared;
    spin_lock locks[LOCK_COUNT];
};

/* ---- Memory ---- */

typedef struct {
    struct store_inner *inner;
    size_t bytes;
    void *memory;
} request;

static void allocate(void *argument)
{
    request *asked = argument;
    if (!asked->inner->arena)
        asked->inner->arena = arena_open(&asked->inner->budget);
    asked->memory = arena_allocate(asked->inner->arena, 1, asked->bytes);
}

/* NULL at the memory limit. The mutex is held. */
static void *try_to_allocate(struct store_inner *inner, size_t bytes)
{
    request asked = {inner, bytes, NULL};
    budget_run(&inner->budget, UNLIMITED_EFFORT, allocate, &asked);
    return asked.memory;
}

static void close_store(void *resource)
{
    struct store_inner *inner = resource;
    arena_close(inner->arena);
    pthread_mutex_destroy(&inner->mutex);
}

store *store_new(arena *arena, bool is_shared)
{
    store *made = arena_new(arena, store);
    made->chunks = arena_array(arena, unsigned char *, CHUNK_COUNT);
    made->inner = arena_new(arena, struct store_inner);
    made->inner->budget.limits = arena_budget(arena)->limits;
    made->inner->is_shared = is_shared;
    pthread_mutex_init(&made->inner->mutex, NULL);
    arena_defer(arena, close_store, made->inner);
    return made;
}

/* Runs of chunks grow with what the cursor has had, so that large ones come in huge pages. */
static void refill(store_cursor *cursor, size_t units)
{
    struct store_inner *inner = cursor->store->inner;
    pthread_mutex_lock(&inner->mutex);
    size_t first = inner->chunk_count, count = cursor->chunks / 2, needed = units / CHUNK_UNITS + 1;
    count = count > MOST_CHUNKS_AT_ONCE ? MOST_CHUNKS_AT_ONCE : count;
    count = count < needed ? needed : count;
    size_t chunk_bytes = (size_t)CHUNK_UNITS * STORE_UNIT;
    unsigned char *memory = first + count > CHUNK_COUNT
                                ? NULL
                                : try_to_allocate(inner, count * chunk_bytes + STORE_SLACK);
    for (size_t i = 0; memory && i < count; i++)
        cursor->store->chunks[inner->chunk_count++] = memory + i * chunk_bytes;
    pthread_mutex_unlock(&inner->mutex);
    if (!memory)
        budget_stop(cursor->budget, STOP_MEMORY);
    cursor->chunks += count;
    cursor->next = first * CHUNK_UNITS + !first;
    cursor->end = (first + count) * CHUNK_UNITS;
}

static size_t units_for(size_t bytes)
{
    return (bytes + STORE_UNIT - 1) / STORE_UNIT;
}

void store_reserve(store_cursor *cursor, size_t bytes)
{
    if (cursor->next + units_for(bytes) > cursor->end)
        refill(cursor, units_for(bytes));
}

handle store_allocate(store_cursor *cursor, size_t bytes)
{
    store_reserve(cursor, bytes);
    cursor->next += units_for(bytes);
    return (handle)(cursor->next - units_for(bytes));
}

static size_t bytes_of_slots(size_t count)
{
    return sizeof(slots) + count * sizeof(uint64_t);
}

void store_tidy(store *of)
{
    for (slots *old; (old = of->inner->retired);) {
        of->inner->retired = old->retired;
        arena_resize(of->inner->arena, old, bytes_of_slots(old->count), 0);
    }
}

/* ---- Locks ---- */

static inline void take(const store *of, spin_lock *lock)
{
    while (of->inner->is_shared &&
           atomic_exchange_explicit(&lock->is_held, true, memory_order_acquire))
        sched_yield();
}

static inline void give_back(spin_lock *lock)
{
    atomic_store_explicit(&lock->is_held, false, memory_order_release);
}

static spin_lock *lock_of(store *of, handle record)
{
    return &of->inner->locks[record % LOCK_COUNT];
}

void store_lock(store *of, handle record)
{
    take(of, lock_of(of, record));
}

void store_unlock(store *of, handle record)
{
    give_back(lock_of(of, record));
}

/* ---- Tables ---- */

static slots *new_slots(store *owner, size_t count)
{
    pthread_mutex_lock(&owner->inner->mutex);
    slots *made = try_to_allocate(owner->inner, bytes_of_slots(count));
    pthread_mutex_unlock(&owner->inner->mutex);
    if (!made)
        return NULL;
    /* A fresh page that is read first faults twice, and the second time stops every thread. */
    memset(made, 0, bytes_of_slots(count));
    made->count = count;
    return made;
}

store_table *store_table_new(arena *arena, store *owner)
{
    store_table *table = arena_new(arena, store_table);
    for (size_t i = 0; i < 1 << SHARD_BITS; i++) {
        slots *first = new_slots(owner, FIRST_SLOTS);
        if (!first)
            budget_stop(arena_budget(arena), STOP_MEMORY);
        table->shards[i].slots = first;
    }
    return table;
}

uint64_t store_table_count(const store_table *table)
{
    uint64_t count = 0;
    for (size_t i = 0; i < 1 << SHARD_BITS; i++)
        count += table->shards[i].filled;
    return count;
}

index_vec store_table_list(arena *arena, const store_table *table)
{
    index_vec records = {0};
    for (size_t i = 0; i < 1 << SHARD_BITS; i++) {
        const slots *all = table->shards[i].slots;
        for (size_t place = 0; place < all->count; place++)
            if (all->items[place])
                vec_push(arena, &records, (handle)all->items[place]);
    }
    return records;
}

uint64_t store_hash(const void *key, size_t size)
{
    return XXH3_64bits(key, size);
}

static inline slots *slots_of(const store_table *table, uint64_t hash)
{
    return atomic_load_explicit(&table->shards[hash >> (64 - SHARD_BITS)].slots,
                                memory_order_acquire);
}

void store_prefetch(const store_table *table, uint64_t hash)
{
    const slots *in = slots_of(table, hash);
    __builtin_prefetch(&in->items[(uint32_t)hash & (in->count - 1)]);
}

/* Most keys are a word or two, for which a call costs more than the comparison. */
static inline bool is_same_key(const unsigned char *known, const unsigned char *key, size_t size)
{
    const size_t word = sizeof(uint32_t);
    return !memcmp(known, key, word) && !memcmp(known + size - word, key + size - word, word) &&
           (size <= 2 * word || !memcmp(known, key, size));
}

/* Returns the key's record, or 0 with `*place` at the free slot for it. */
static inline handle find(const store *of, const slots *in, const void *key, size_t size,
                          uint32_t hash, size_t *place)
{
    for (*place = hash & (in->count - 1);; *place = (*place + 1) & (in->count - 1)) {
        uint64_t slot = atomic_load_explicit(&in->items[*place], memory_order_acquire);
        if (!slot)
            return 0;
        if (slot >> 32 != hash)
            continue;
        const keyed_record *record = store_at(of, (handle)slot);
        if (is_same_key(record->key, key, size))
            return (handle)slot;
    }
}

/* Other threads may still be reading the old slots. */
static bool grow(store *of, shard *grown)
{
    slots *old = grown->slots, *larger = new_slots(of, 2 * old->count);
    if (!larger)
        return false;
    for (size_t i = 0; i < old->count; i++) {
        uint64_t slot = atomic_load_explicit(&old->items[i], memory_order_relaxed);
        size_t place = slot >> 32 & (larger->count - 1);
        while (slot && atomic_load_explicit(&larger->items[place], memory_order_relaxed))
            place = (place + 1) & (larger->count - 1);
        if (slot)
            atomic_store_explicit(&larger->items[place], slot, memory_order_relaxed);
    }
    atomic_store_explicit(&grown->slots, larger, memory_order_release);
    pthread_mutex_lock(&of->inner->mutex);
    old->retired = of->inner->retired;
    of->inner->retired = old;
    pthread_mutex_unlock(&of->inner->mutex);
    if (!of->inner->is_shared)
        store_tidy(of);
    return true;
}

static handle add(store_cursor *cursor, shard *to, const void *key, size_t size, uint32_t hash)
{
    store *of = cursor->store;
    store_reserve(cursor, sizeof(keyed_record) + size);
    take(of, &to->lock);
    if (4 * (to->filled + 1) > 3 * to->slots->count && !grow(of, to)) {
        give_back(&to->lock);
        budget_stop(cursor->budget, STOP_MEMORY);
    }
    size_t place;
    handle found = find(of, to->slots, key, size, hash, &place);
    if (!found) {
        found = store_allocate(cursor, sizeof(keyed_record) + size);
        memcpy(((keyed_record *)store_at(of, found))->key, key, size);
        atomic_store_explicit(&to->slots->items[place], (uint64_t)hash << 32 | found,
                              memory_order_release);
        to->filled++;
    }
    give_back(&to->lock);
    return found;
}

handle store_intern(store_cursor *cursor, store_table *table, const void *key, size_t size,
                    uint64_t hash)
{
    size_t place;
    handle found = find(cursor->store, slots_of(table, hash), key, size, (uint32_t)hash, &place);
    return found
               ? found
               : add(cursor, &table->shards[hash >> (64 - SHARD_BITS)], key, size, (uint32_t)hash);
}
