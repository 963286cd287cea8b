#include "store/roster.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/stress.h"
#include "store/checkpoint.h"

enum {
    BUCKET_SLOTS = 8,
    KEYS_PER_TEN_BUCKETS = 64, /* when it is full */
    BLOCK = ROSTER_BATCH,      /* of numbers */
    FIRST_BLOCKS = UNLESS_STRESSED(4, 1),
    CACHE_LINE = 64,
    PAGE_BUCKETS = 128,

    /* Growth slows down as memory comes to matter more than the time to refill. */
    SMALL_CAPACITY = UNLESS_STRESSED(1 << 16, 1),
    MEDIUM_CAPACITY = 1 << 19,
};

#define MOST_KEYS (UINT32_MAX / BLOCK * BLOCK)

/* A slot holds a fingerprint above the number plus one, or 0. A bucket fills from the left, and
 * then spills into the next. */
typedef struct {
    _Atomic uint32_t slots[BUCKET_SLOTS];
} bucket;

typedef struct {
    uint32_t next, end; /* the numbers left in its block */
    uint32_t spare;     /* where a further block of its own ends, or 0 */
    char padding[CACHE_LINE];
} cursor;

typedef struct {
    bucket *buckets;
    uint32_t bucket_count, number_mask;
    bool is_shared;
} table;

struct roster_inner {
    arena *arena;
    table table;
    uint32_t capacity;
    unsigned threads;
    unsigned cursor_count; /* after those of the threads, those of a run that was saved */
    cursor *cursors;
    char padding[CACHE_LINE];
    _Atomic uint64_t drawn;
    atomic_bool is_full;
};

typedef struct roster_inner inside;

static void resize(roster *of, uint32_t capacity)
{
    inside *inner = of->inner;
    arena_resize(inner->arena, inner->table.buckets, inner->table.bucket_count * sizeof(bucket), 0);
    inner->table = (table){0};
    size_t old = inner->capacity;
    of->keys = arena_resize(inner->arena, of->keys, old * of->bytes, (size_t)capacity * of->bytes);
    if (of->notes)
        of->notes = arena_resize(inner->arena, of->notes, old * sizeof(uint32_t),
                                 capacity * sizeof(uint32_t));
    uint32_t bucket_count = (uint32_t)((uint64_t)capacity * 10 / KEYS_PER_TEN_BUCKETS);
    inner->table = (table){arena_array(inner->arena, bucket, bucket_count), bucket_count,
                           UINT32_MAX >> __builtin_clz(capacity), inner->threads > 1};
    inner->capacity = capacity;
}

roster roster_new(arena *arena, uint32_t bits, unsigned threads, bool has_notes)
{
    uint32_t width = bits ? (bits + 31) / 32 : 1;
    bool is_trimmed = width > 1 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    roster made = {.width = width,
                   .bytes = is_trimmed ? (bits + 7) / 8 : 4 * width,
                   .inner = arena_new(arena, inside)};
    made.inner->arena = arena;
    made.inner->threads = made.inner->cursor_count = threads;
    made.inner->cursors = arena_array(arena, cursor, threads);
    resize(&made, FIRST_BLOCKS * BLOCK);
    if (has_notes)
        made.notes = arena_array(arena, uint32_t, made.inner->capacity);
    return made;
}

uint32_t roster_bound(const roster *of)
{
    uint64_t drawn = of->inner->drawn;
    return drawn < of->inner->capacity ? (uint32_t)drawn : of->inner->capacity;
}

uint32_t roster_count(const roster *of)
{
    uint32_t count = roster_bound(of);
    for (const cursor *own = of->inner->cursors; own < of->inner->cursors + of->inner->cursor_count;
         own++)
        count -= own->end - own->next + (own->spare ? BLOCK : 0);
    return count;
}

bool roster_reserve(roster *of, unsigned thread, size_t count)
{
    inside *inner = of->inner;
    cursor *own = &inner->cursors[thread];
    if (own->spare || own->end - own->next >= count)
        return true;
    uint64_t end = atomic_fetch_add(&inner->drawn, BLOCK) + BLOCK;
    if (end <= inner->capacity)
        own->spare = (uint32_t)end;
    else
        inner->is_full = true;
    return own->spare;
}

/* ---- Adding ----
 *
 * These are inlined for each small width, which makes hashing and comparing straight code. */

#define SPECIALISED static inline __attribute__((always_inline))

typedef struct {
    uint32_t bucket, fingerprint;
} home;

SPECIALISED home home_of(const table *in, const uint32_t *key, uint32_t width)
{
    uint64_t hash = XXH3_64bits(key, width * sizeof *key);
    /* A fingerprint of 0 would match the empty slots. */
    uint32_t fingerprint = (uint32_t)hash & ~in->number_mask;
    return (home){(uint32_t)((hash >> 32) * in->bucket_count >> 32),
                  fingerprint ? fingerprint : ~in->number_mask};
}

SPECIALISED bool has_key(const roster *in, uint32_t number, const uint32_t *key, uint32_t width)
{
    uint32_t difference = 0;
    for (uint32_t i = 0; i < width; i++)
        difference |= roster_word(roster_place(in, number), i, width, in->bytes) ^ key[i];
    return !difference;
}

/* The last word goes first, since the one before overlaps it. */
SPECIALISED void write_key(const roster *in, uint32_t number, const uint32_t *key, uint32_t width)
{
    unsigned char *place = roster_place(in, number);
    uint32_t last = key[width - 1] << 8 * (4 * width - in->bytes);
    memcpy(place + in->bytes - sizeof last, &last, sizeof last);
    memcpy(place, key, (width - 1) * sizeof *key);
}

/* What a look at a whole bucket shows, with no branch. */
typedef struct {
    uint32_t suspect; /* the least number with this fingerprint, plus one; or 0 */
    uint32_t filled;
} glance;

SPECIALISED glance glance_at(const table *in, home at)
{
    uint32_t least = UINT32_MAX, filled = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        uint32_t slot =
            atomic_load_explicit(&in->buckets[at.bucket].slots[i], memory_order_acquire);
        uint32_t rest = slot ^ at.fingerprint;
        least = rest < least ? rest : least;
        filled += slot != 0;
    }
    return (glance){least <= in->number_mask ? least : 0, filled};
}

/* Fills the slot, or else says what another thread has just put there. */
SPECIALISED uint32_t occupy(_Atomic uint32_t *slot, uint32_t content, bool is_shared)
{
    uint32_t found = 0;
    if (is_shared)
        atomic_compare_exchange_strong(slot, &found, content);
    else
        atomic_store_explicit(slot, content, memory_order_relaxed);
    return found;
}

/* Goes on from slot `skipped` of the key's bucket. The key gets the number `unused` if it is new.
 */
SPECIALISED uint32_t probe(const roster *in, const table *inner, const uint32_t *key, home at,
                           uint32_t skipped, uint32_t unused, uint32_t width)
{
    _Atomic uint32_t *slots = (_Atomic uint32_t *)inner->buckets;
    size_t slot_count = (size_t)inner->bucket_count * BUCKET_SLOTS;
    write_key(in, unused, key, width);
    for (size_t place = (size_t)at.bucket * BUCKET_SLOTS + skipped;; place++) {
        place = place == slot_count ? 0 : place;
        uint32_t slot = atomic_load_explicit(&slots[place], memory_order_acquire);
        if (!slot &&
            !(slot = occupy(&slots[place], at.fingerprint | (unused + 1), inner->is_shared)))
            return unused;
        uint32_t number = (slot ^ at.fingerprint) - 1;
        if (number < inner->number_mask && has_key(in, number, key, width))
            return number;
    }
}

/* It works on copies, which the compiler knows that no store of a key can change. */
SPECIALISED size_t add(const roster *shared, cursor *own, const uint32_t *const *keys, size_t count,
                       uint32_t *numbers, uint32_t *fresh, uint32_t width)
{
    const roster copy = *shared, *to = &copy;
    const table fixed = shared->inner->table, *inner = &fixed;
    home homes[ROSTER_BATCH];
    glance glances[ROSTER_BATCH];
    for (size_t i = 0; i < count; i++) {
        homes[i] = home_of(inner, keys[i], width);
        __builtin_prefetch(&inner->buckets[homes[i].bucket]);
    }
    for (size_t i = 0; i < count; i++) {
        glances[i] = glance_at(inner, homes[i]);
        __builtin_prefetch(roster_place(to, glances[i].suspect - !!glances[i].suspect));
    }
    size_t fresh_count = 0;
    for (size_t i = 0; i < count; i++) {
        glance seen = glances[i];
        numbers[i] = seen.suspect - 1;
        if (seen.suspect && has_key(to, numbers[i], keys[i], width))
            continue;
        if (own->next == own->end)
            *own = (cursor){.next = own->spare - BLOCK, .end = own->spare};
        /* With no bits to spare for a fingerprint, empty slots hide the suspects. */
        bool is_cleared = !seen.suspect && homes[i].fingerprint;
        numbers[i] =
            probe(to, inner, keys[i], homes[i], is_cleared ? seen.filled : 0, own->next, width);
        if (numbers[i] == own->next) {
            own->next++;
            fresh[fresh_count++] = (uint32_t)i;
        }
    }
    return fresh_count;
}

size_t roster_add(roster *to, unsigned thread, const uint32_t *const *keys, size_t count,
                  uint32_t *numbers, uint32_t *fresh)
{
    cursor *own = &to->inner->cursors[thread];
    switch (to->width) {
    case 1:
        return add(to, own, keys, count, numbers, fresh, 1);
    case 2:
        return add(to, own, keys, count, numbers, fresh, 2);
    case 3:
        return add(to, own, keys, count, numbers, fresh, 3);
    case 4:
        return add(to, own, keys, count, numbers, fresh, 4);
    default:
        return add(to, own, keys, count, numbers, fresh, to->width);
    }
}

/* ---- Growing ---- */

double roster_fullness(const roster *of)
{
    return (double)roster_bound(of) / of->inner->capacity;
}

void roster_hasten(roster *of)
{
    of->inner->is_full |= of->inner->capacity < MOST_KEYS;
}

static uint64_t bytes_for_each(const roster *of)
{
    return of->bytes + (of->notes ? sizeof(uint32_t) : 0) +
           10 * sizeof(bucket) / KEYS_PER_TEN_BUCKETS;
}

bool roster_grow(roster *of)
{
    inside *inner = of->inner;
    if (!inner->is_full)
        return false;
    if (inner->capacity == MOST_KEYS)
        budget_stop(arena_budget(inner->arena), STOP_MEMORY);
    inner->drawn = roster_bound(of);
    inner->is_full = false;
    uint64_t old = inner->capacity;
    uint64_t wanted = old < SMALL_CAPACITY    ? 4 * old
                      : old < MEDIUM_CAPACITY ? 2 * old
                                              : old + old / 2;

    /* Near the limit, a smaller step may still be enough. */
    uint64_t affordable =
        budget_memory_left(arena_budget(inner->arena)) / bytes_for_each(of) / 4 * 3;
    if (wanted - old > affordable && affordable > old / 16)
        wanted = old + affordable;
    wanted = (wanted + BLOCK - 1) / BLOCK * BLOCK;
    resize(of, wanted < MOST_KEYS ? (uint32_t)wanted : MOST_KEYS);
    return true;
}

/* How many numbers of the block that starts here have a key. */
static uint32_t used_in_block(const inside *inner, uint32_t first)
{
    for (const cursor *own = inner->cursors; own < inner->cursors + inner->cursor_count; own++) {
        if (own->spare == first + BLOCK)
            return 0;
        if (own->end == first + BLOCK)
            return own->next - first;
    }
    return BLOCK;
}

SPECIALISED void refill_block(const roster *of, uint32_t first, bool is_shared, uint32_t width)
{
    const table fixed = of->inner->table, *inner = &fixed;
    home homes[BLOCK];
    uint32_t count = used_in_block(of->inner, first);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key[ROSTER_WIDEST];
        for (uint32_t word = 0; word < width; word++)
            key[word] = roster_word(roster_place(of, first + i), word, width, of->bytes);
        homes[i] = home_of(inner, key, width);
        __builtin_prefetch(&inner->buckets[homes[i].bucket], 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (home at = homes[i];;) {
            uint32_t filled = glance_at(inner, at).filled;
            if (filled == BUCKET_SLOTS)
                at.bucket = at.bucket + 1 == inner->bucket_count ? 0 : at.bucket + 1;
            else if (!occupy(&inner->buckets[at.bucket].slots[filled],
                             at.fingerprint | (first + i + 1), is_shared))
                break;
        }
    }
}

void roster_refill(roster *of, unsigned part, unsigned parts)
{
    /* A fresh page that is read first faults twice, and the second time stops every thread. */
    const table *in = &of->inner->table;
    for (uint64_t i = (uint64_t)in->bucket_count * part / parts;
         i < (uint64_t)in->bucket_count * (part + 1) / parts; i += PAGE_BUCKETS)
        atomic_fetch_or_explicit(&in->buckets[i].slots[0], 0, memory_order_relaxed);

    uint64_t blocks = roster_bound(of) / BLOCK;
    for (uint64_t block = blocks * part / parts; block < blocks * (part + 1) / parts; block++) {
        uint32_t first = (uint32_t)block * BLOCK;
        if (of->width == 2)
            refill_block(of, first, parts > 1, 2);
        else if (of->width == 3)
            refill_block(of, first, parts > 1, 3);
        else
            refill_block(of, first, parts > 1, of->width);
    }
}

/* ---- Saving ---- */

void roster_write(checkpoint_file *to, const roster *of)
{
    const inside *inner = of->inner;
    checkpoint_put_number(to, inner->cursor_count);
    for (const cursor *own = inner->cursors; own < inner->cursors + inner->cursor_count; own++)
        checkpoint_put(to, (uint32_t[]){own->next, own->end, own->spare}, sizeof(uint32_t[3]));
    checkpoint_put_number(to, roster_bound(of));
    checkpoint_put(to, of->keys, (size_t)roster_bound(of) * of->bytes);
}

void roster_read(checkpoint_file *from, roster *into)
{
    inside *inner = into->inner;
    inner->cursor_count = inner->threads + (unsigned)checkpoint_get_number(from);
    inner->cursors = arena_array(inner->arena, cursor, inner->cursor_count);
    for (unsigned i = inner->threads; i < inner->cursor_count; i++) {
        uint32_t saved[3];
        checkpoint_get(from, saved, sizeof saved);
        inner->cursors[i] = (cursor){.next = saved[0], .end = saved[1], .spare = saved[2]};
    }
    uint64_t bound = checkpoint_get_number(from);

    /* A search that was saved near the memory limit must fit in it again. */
    uint64_t most = budget_memory_left(arena_budget(inner->arena)) / bytes_for_each(into);
    uint64_t spare = most > bound ? (most - bound) / 2 : 0;
    uint64_t wanted = (bound + (spare < bound / 4 ? spare : bound / 4)) / BLOCK * BLOCK +
                      (uint64_t)FIRST_BLOCKS * BLOCK;
    resize(into, wanted < MOST_KEYS ? (uint32_t)wanted : MOST_KEYS);
    inner->drawn = bound;
    checkpoint_get(from, into->keys, bound * into->bytes);
}
