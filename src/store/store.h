/* Records that last as long as a search, and tables that keep each key once, for several threads.
 */
#pragma once

#include "base/vec.h"

/* Names a record in half the room of a pointer. 0 names none. */
typedef uint32_t handle;

enum {
    STORE_UNIT = 8,        /* records are aligned to this many bytes */
    STORE_CHUNK_BITS = 17, /* of units */
    STORE_SLACK = 64,      /* so many bytes after any record may be read */
};

typedef struct {
    unsigned char **chunks;
    struct store_inner *inner;
} store;

/* It is freed when `arena` closes, and counts against the limits of that arena's budget. */
store *store_new(arena *arena, bool is_shared);

static inline void *store_at(const store *of, handle record)
{
    size_t unit = record & ((1U << STORE_CHUNK_BITS) - 1);
    return of->chunks[record >> STORE_CHUNK_BITS] + unit * STORE_UNIT;
}

/* Frees what the tables have outgrown. No other thread may be using the store. */
void store_tidy(store *of);

/* One thread's way into a store. Set the first two, and leave the rest zero. */
typedef struct {
    store *store;
    budget *budget;
    uint64_t next, end; /* units */
    size_t chunks;      /* that it has had */
} store_cursor;

/* Makes sure that allocating this much next cannot stop. */
void store_reserve(store_cursor *cursor, size_t bytes);

/* Zeroed. */
handle store_allocate(store_cursor *cursor, size_t bytes);

typedef struct store_table store_table;

typedef struct {
    _Atomic uint32_t note; /* the user's; 0 at first */
    unsigned char key[];
} keyed_record;

store_table *store_table_new(arena *arena, store *owner);
uint64_t store_table_count(const store_table *table);

/* The records of all its keys. */
index_vec store_table_list(arena *arena, const store_table *table);

uint64_t store_hash(const void *key, size_t size);

/* Starts to fetch what interning a key with this hash will read first. */
void store_prefetch(const store_table *table, uint64_t hash);

/* The keyed record for `key`. A key has at least four bytes, and those settle its size. */
handle store_intern(store_cursor *cursor, store_table *table, const void *key, size_t size,
                    uint64_t hash);

/* A lock that stands for one record among others. Hold it briefly, and over nothing that can stop.
 */
void store_lock(store *of, handle record);
void store_unlock(store *of, handle record);
