#include "engine/equivalence/parts.h"

#include <string.h>

#include "engine/equivalence/spread.h"

enum {
    NOT_BOTTOM = 0, /* in place of a hash */
    FEW_EDGES = 32,
    PREFETCH_DISTANCE = 16,
};

/* The action of a move that stands for an inert edge. */
#define INERT UINT32_MAX

/* ---- Signatures ---- */

static void write_signature(const refiner *all, arena *arena, uint32_t state, move_vec *signature)
{
    const partition *blocks = all->partition;
    uint32_t own = blocks->block_of[state];
    signature->count = 0;
    vec_reserve(arena, signature, lts_degree(all->system, state));
    lts_each_edge (edge, all->system, state)
        signature->items[signature->count++] =
            partition_is_inert(blocks, own, edge)
                ? pair_key(INERT, all->part_of[edge->target])
                : pair_key(edge->action, blocks->block_of[edge->target]);
}

static uint64_t finish_hash(uint64_t sum, uint32_t block)
{
    return (sum + scramble(~(uint64_t)block)) | 1;
}

static uint64_t hash_signature(move_vec *signature, uint32_t block)
{
    moves_normalise(signature);
    uint64_t sum = 0;
    vec_each (move, signature)
        sum += move_hash(*move);
    return finish_hash(sum, block);
}

/* As `hash_signature`, with no sorting: a filter of one word shows most moves to be new. */
static inline uint64_t hash_few_moves(const partition *blocks, uint32_t state)
{
    uint32_t own = blocks->block_of[state];
    uint64_t seen[FEW_EDGES], filter = 0, sum = 0;
    size_t count = 0;
    lts_each_edge (edge, blocks->system, state) {
        if (partition_is_inert(blocks, own, edge))
            return NOT_BOTTOM;
        uint64_t hash = move_hash(pair_key(edge->action, blocks->block_of[edge->target]));
        uint64_t bit = UINT64_C(1) << (hash >> 58);
        bool is_new = true;
        if (filter & bit)
            for (size_t i = 0; i < count; i++)
                is_new &= seen[i] != hash;
        filter |= bit;
        seen[count] = hash;
        count += is_new;
        sum += is_new ? hash : 0;
    }
    return finish_hash(sum, own);
}

static void hash_bottom_states(void *context, arena *scratch, size_t begin, size_t end)
{
    refiner *all = context;
    move_vec spare = {0};
    move_vec *signature = scratch == all->arena ? &all->signature : &spare;
    for (size_t i = begin; i < end; i++) {
        uint32_t state = all->dirty.items[i];
        if (lts_degree(all->system, state) <= FEW_EDGES) {
            all->hashes[i] = hash_few_moves(all->partition, state);
            continue;
        }
        write_signature(all, scratch, state, signature);
        uint64_t hash = hash_signature(signature, all->partition->block_of[state]);
        all->hashes[i] = move_action(vec_last(signature)) == INERT ? NOT_BOTTOM : hash;
    }
}

/* ---- Parts ---- */

static size_t slot_of(const refiner *all, uint64_t hash)
{
    return (hash >> 1) & (all->slots.count - 1);
}

static void clear_slots(refiner *all, size_t part_count)
{
    size_t count = 4;
    while (count < 2 * part_count)
        count *= 2;
    vec_reserve(all->arena, &all->slots, count);
    memset(all->slots.items, 0, count * sizeof *all->slots.items);
    all->slots.count = count;
}

static uint32_t *find_slot(const refiner *all, uint64_t hash, uint32_t block)
{
    for (size_t at = slot_of(all, hash);; at = (at + 1) & (all->slots.count - 1)) {
        uint32_t *slot = &all->slots.items[at];
        if (!*slot ||
            (all->parts.items[*slot].hash == hash && all->parts.items[*slot].block == block))
            return slot;
    }
}

static uint32_t find_part(refiner *all, uint32_t state, uint64_t hash)
{
    uint32_t block = all->partition->block_of[state];
    uint32_t *slot = find_slot(all, hash, block);
    if (*slot)
        return *slot;
    uint32_t number = *slot = (uint32_t)all->parts.count;
    vec_push(all->arena, &all->parts, (part){.hash = hash, .block = block, .founder = state});
    if (2 * all->parts.count > all->slots.count) {
        clear_slots(all, 2 * all->parts.count);
        for (uint32_t i = 1; i < all->parts.count; i++)
            *find_slot(all, all->parts.items[i].hash, NO_INDEX) = i;
    }
    return number;
}

static signature_span signature_of(refiner *all, part *of)
{
    if (!of->new_block) {
        move_vec *kept = &all->kept_signatures;
        size_t degree = lts_degree(all->system, of->founder);
        vec_reserve(all->arena, kept, kept->count + degree + 1);
        move_vec added = {kept->items + kept->count, 0, degree};
        write_signature(all, all->arena, of->founder, &added);
        moves_normalise(&added);
        vec_push(all->arena, &all->spans, (signature_span){kept->count, added.count});
        kept->count += added.count;
        of->new_block = (uint32_t)all->spans.count;
    }
    return all->spans.items[of->new_block - 1];
}

/* Only the latest part that a state's inert edges lead to can have the others in its signature. */
static uint32_t find_part_above_bottom(refiner *all, uint32_t state)
{
    write_signature(all, all->arena, state, &all->signature);
    uint64_t latest = 0;
    vec_each (move, &all->signature)
        latest = *move > latest ? *move : latest;
    bool joins = move_target(latest) != CLEAN;
    for (size_t i = 0; joins && i < all->signature.count; i++) {
        if (all->signature.items[i] == latest)
            continue;
        signature_span below = signature_of(all, &all->parts.items[move_target(latest)]);
        joins = moves_have(all->kept_signatures.items + below.begin, below.count,
                           all->signature.items[i]);
    }
    if (joins)
        return move_target(latest);
    return find_part(all, state, hash_signature(&all->signature, all->partition->block_of[state]));
}

void sort_into_parts(refiner *all)
{
    budget *budget = arena_budget(all->arena);
    size_t count = all->dirty.count;
    spread(all->arena, all->threads, count, hash_bottom_states, all);
    size_t expected = 2 * all->parts.count;
    clear_slots(all, (expected < count ? expected : count) + 1);
    all->parts.count = 1;
    all->kept_signatures.count = all->spans.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            const uint32_t *slots = all->slots.items;
            __builtin_prefetch(&slots[slot_of(all, all->hashes[i + PREFETCH_DISTANCE])]);
            __builtin_prefetch(
                &all->parts.items[slots[slot_of(all, all->hashes[i + PREFETCH_DISTANCE / 2])]]);
        }
        uint32_t state = all->dirty.items[i];
        uint32_t number = all->hashes[i] == NOT_BOTTOM ? find_part_above_bottom(all, state)
                                                       : find_part(all, state, all->hashes[i]);
        all->part_of[state] = number;
        all->parts.items[number].size++;
        uint64_t work = 1 + lts_degree(all->system, state);
        all->work += work;
        budget_spend(budget, work);
    }
}
