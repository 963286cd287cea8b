/* States on their way to the ranks that own them. They go in letters, each of which has successors
 * of one parcel, so that one word says where to seek the parent of them all. */
#pragma once

#include <string.h>

#include "engine/search/frontier.h"
#include "store/fleet.h"

typedef struct {
    uint32_t parent; /* the first state of the parcel */
    uint32_t depth;  /* of that */
    uint32_t count;
    uint32_t rows[]; /* each a key, and then its lineage */
} letter;

enum {
    LETTER_HEAD_WORDS = sizeof(letter) / sizeof(uint32_t)
};

/* What one thread has for one rank. */
typedef struct {
    index_vec words;
    size_t latest; /* where its last letter starts, if it has any */
} mailbag;

/* It names the owner of a state, so checkpoints depend on it. */
static inline uint64_t hash_of_key(const uint32_t *key, uint32_t words)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++)
        hash = (hash ^ hash >> 29 ^ key[i]) * UINT64_C(0xff51afd7ed558ccd);
    return (hash ^ hash >> 32) * UINT64_C(0xc4ceb9fe1a85ec53);
}

static inline void mailbag_add(arena *arena, mailbag *to, const parcel *from, const uint32_t *key,
                               uint32_t words, lineage reached_by)
{
    vec_reserve(arena, &to->words, to->words.count + LETTER_HEAD_WORDS + words + 1);
    letter *open = (letter *)(to->words.items + to->latest);
    if (!to->words.count || open->parent != from->first) {
        to->latest = to->words.count;
        to->words.count += LETTER_HEAD_WORDS;
        open = (letter *)(to->words.items + to->latest);
        *open = (letter){from->first, from->depth, 0};
    }
    uint32_t *row = to->words.items + to->words.count;
    memcpy(row, key, words * sizeof *key);
    row[words] = reached_by;
    to->words.count += words + 1;
    open->count++;
}

static inline const letter *letter_after(const letter *read, uint32_t words)
{
    return (const letter *)(read->rows + (size_t)read->count * (words + 1));
}

/* A letter that has come. */
typedef struct {
    const letter *letter;
    unsigned sender;
} delivery;

typedef struct {
    const delivery *next, *end;
} delivery_span;
