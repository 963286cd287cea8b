#include "engine/search/skim.h"

#include <string.h>

#include "base/bits.h"

enum {
    BLOCK_BITS = 512, /* the bits of one state share a cache line */
    BITS_SET = 4,
    FIRST_BYTES = 1 << 20,
    GROWTH = 32,
    BITS_PER_STATE = 64, /* with fewer, the search starts again on a larger table, if it can */
};

typedef struct {
    uint32_t parent, depth;
    bool is_expanded;
} frame;

typedef struct {
    VEC(frame) frames;
    index_vec keys;
} stack;

/* In the number of a state that has been copied from the stack, to outlast its place there.
 * NO_STATE and BEFORE_START have it too. */
#define PINNED (1U << 31)

struct skim {
    sweep *sweep;
    scout *scout;
    uint32_t words;
    uint64_t *table;
    size_t bytes, most_bytes, most_frames;
    uint64_t count;
    stack live, pinned;
    VEC(uint64_t) hashes;
};

skim *skim_new(sweep *of)
{
    skim *made = arena_new(of->arena, skim);
    uint32_t words = of->states.words;
    size_t room = budget_memory_left(arena_budget(of->arena));
    /* Vectors double, so the stack may take a quarter of the memory. */
    size_t most_frames = room / 8 / (sizeof(frame) + words * sizeof(uint32_t));
    *made = (skim){.sweep = of,
                   .scout = of->scouts[0],
                   .words = words,
                   .most_bytes = (room / 2 / BLOCK_BITS + 1) * BLOCK_BITS,
                   .most_frames = most_frames < INT32_MAX ? most_frames : INT32_MAX};
    return made;
}

const uint32_t *skim_key(const skim *of, uint32_t state)
{
    return (state & PINNED ? &of->pinned : &of->live)->keys.items +
           (size_t)(state & ~PINNED) * of->words;
}

uint32_t skim_parent(const skim *of, uint32_t state)
{
    return (state & PINNED ? &of->pinned : &of->live)->frames.items[state & ~PINNED].parent;
}

static void push(skim *of, stack *onto, const uint32_t *key, frame pushed)
{
    vec_reserve(of->sweep->arena, &onto->keys, (onto->frames.count + 1) * of->words);
    memcpy(onto->keys.items + onto->frames.count * of->words, key, of->words * sizeof *key);
    vec_push(of->sweep->arena, &onto->frames, pushed);
}

static void pin_sightings(skim *of)
{
    for (size_t i = 0; i < of->sweep->task.sighting_count; i++) {
        uint32_t state = of->sweep->sightings[i];
        if (state & PINNED)
            continue;
        of->sweep->sightings[i] = (uint32_t)of->pinned.frames.count | PINNED;
        for (; state != BEFORE_START; state = skim_parent(of, state)) {
            uint32_t next = ((uint32_t)of->pinned.frames.count + 1) | PINNED;
            push(of, &of->pinned, skim_key(of, state),
                 (frame){.parent = skim_parent(of, state) == BEFORE_START ? BEFORE_START : next});
        }
    }
}

uint64_t skim_count(const skim *of)
{
    return of->count;
}

static uint64_t *block_of(const skim *in, uint64_t hash)
{
    size_t block = (size_t)((__uint128_t)hash * (in->bytes * 8 / BLOCK_BITS) >> 64);
    return in->table + block * bits_words(BLOCK_BITS);
}

static bool is_new(skim *in, uint64_t hash)
{
    uint64_t *block = block_of(in, hash), places = scramble(hash);
    bool has_all = true;
    for (int i = 0; i < BITS_SET; i++, places /= BLOCK_BITS) {
        has_all &= bits_has(block, places % BLOCK_BITS);
        bits_add(block, places % BLOCK_BITS);
    }
    return !has_all;
}

static void push_successors(skim *of, uint32_t parent)
{
    arena *arena = of->sweep->arena;
    batch *all = &of->scout->expander->successors;
    uint32_t depth = parent == BEFORE_START ? 0 : of->live.frames.items[parent].depth + 1;
    vec_reserve(arena, &of->hashes, all->count);
    for (size_t i = 0; i < all->count; i++) {
        of->hashes.items[i] = store_hash(batch_row(all, i), of->words * sizeof(uint32_t));
        __builtin_prefetch(block_of(of, of->hashes.items[i]), 1);
    }
    for (size_t i = 0; i < all->count && of->live.frames.count < of->most_frames; i++) {
        if (!is_new(of, of->hashes.items[i]))
            continue;
        push(of, &of->live, batch_row(all, i), (frame){parent, depth, false});
        of->scout->depth = depth > of->scout->depth ? depth : of->scout->depth;
        of->count++;
    }
    of->scout->steps += all->count;
    arena_budget(arena)->progress = (progress){"exploring states", of->scout->depth, of->count};
    budget_spend(arena_budget(arena), all->count + 1);
    all->count = 0;
}

static void start_again(skim *of)
{
    arena_resize(of->sweep->arena, of->table, of->bytes, 0);
    of->bytes = of->bytes ? of->bytes * GROWTH : FIRST_BYTES;
    of->bytes = of->bytes < of->most_bytes ? of->bytes : of->most_bytes;
    of->table = arena_allocate(of->sweep->arena, 1, of->bytes);
    of->count = of->live.frames.count = 0;
    of->scout->state = BEFORE_START;
    of->sweep->task.start(of->scout);
    push_successors(of, BEFORE_START);
}

bool skim_advance(skim *of, uint64_t most_expanded)
{
    sweep *whole = of->sweep;
    if (!of->table)
        start_again(of);
    while (of->live.frames.count && !whole->has_news && whole->expanded < most_expanded) {
        uint32_t top = (uint32_t)of->live.frames.count - 1;
        if (of->live.frames.items[top].is_expanded) {
            of->live.frames.count--;
        } else if (of->count * BITS_PER_STATE > of->bytes * 8 && of->bytes < of->most_bytes) {
            start_again(of);
        } else {
            of->live.frames.items[top].is_expanded = true;
            sweep_visit(whole, top);
            whole->task.expand(of->scout, NO_LINEAGE);
            push_successors(of, top);
            whole->expanded++;
        }
    }
    pin_sightings(of);
    return !of->live.frames.count;
}
