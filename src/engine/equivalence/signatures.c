/* Refinement by signatures. A round looks only at the *dirty* states: those with an edge to a state
 * that has changed its block, and those that reach them by inert edges. The largest part of a block
 * keeps its number, so a state changes its block at most log n times.
 *
 * The signature of a state has its moves, and for each inert edge the part that it leads to. A
 * state joins such a part if its signature adds nothing to that part's. So signatures stay as small
 * as the states' own edges, and a silent chain is split in one round. */
#include <string.h>

#include "base/stress.h"
#include "engine/equivalence/chain.h"
#include "engine/equivalence/partition.h"
#include "engine/equivalence/spread.h"

enum {
    CLEAN = 0,      /* the part of the states that are not dirty */
    NOT_BOTTOM = 0, /* in place of a hash */
    FEW_EDGES = 32,
    PREFETCH_DISTANCE = 16,
    SCANNED_SHARE = 512, /* from one in so many, a scan of all puts them in order sooner */

    /* Once one state in so many has moved, it is no gain to find the dirty ones. */
    ALL_DIRTY_SHARE = UNLESS_STRESSED(8, 2),

    /* It gives up when its work is so many times what a method of O(m log n) would have done. */
    PATIENCE = UNLESS_STRESSED(12, 2),
};

/* The action of a move that stands for an inert edge. */
#define INERT UINT32_MAX

/* The dirty states of one block that have one signature. */
typedef struct {
    uint64_t hash;
    uint32_t block, size;
    uint32_t founder;   /* its first state */
    uint32_t new_block; /* until there is one: where its signature is among `spans`, from 1 */
} part;

typedef struct {
    size_t begin, count;
} signature_span;

typedef struct {
    uint32_t size;
    uint32_t largest, dirty_count; /* in this round */
    chain members;
} block_tally;

typedef struct {
    arena *arena;
    partition *partition;
    const lts *system;
    unsigned threads;
    block_tally *blocks;
    index_vec dirty, moved;

    uint64_t *hashes;  /* by place in `dirty` */
    uint32_t *part_of; /* by state */
    VEC(part) parts;
    index_vec slots; /* a hash table of parts */
    move_vec signature, kept_signatures;
    VEC(signature_span) spans;

    /* These are made when the first round begins that has clean states. */
    chain_link *member_links;
    incoming predecessors, silent_predecessors;
    uint64_t *is_dirty;

    uint64_t work, earned; /* see PATIENCE */
} refiner;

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

static void sort_into_parts(refiner *all)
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

/* ---- Splitting ---- */

static void move_state(refiner *all, uint32_t state, uint32_t block)
{
    uint32_t *own = &all->partition->block_of[state];
    if (all->member_links) {
        chain_remove(&all->blocks[*own].members, all->member_links, state);
        chain_add(&all->blocks[block].members, all->member_links, state);
    }
    *own = block;
    all->moved.items[all->moved.count++] = state;
}

static uint32_t split_off(refiner *all, uint32_t parent, uint32_t size, uint32_t rank)
{
    uint32_t block = partition_add_block(all->partition, parent, rank, all->blocks[parent].largest);
    all->blocks[parent].size -= size;
    all->blocks[block].size = size;
    return block;
}

/* Settles whether the clean states or the largest dirty part keep the block's number. */
static void choose_keeper(refiner *all, uint32_t block)
{
    block_tally *tally = &all->blocks[block];
    uint32_t clean_count = tally->size - tally->dirty_count;
    tally->dirty_count = 0;
    if (clean_count >= all->parts.items[tally->largest].size) {
        tally->largest = CLEAN;
    } else if (clean_count) {
        uint32_t fresh = split_off(all, block, clean_count, CLEAN);
        for (uint32_t state = chain_first(tally->members), next; state != NO_INDEX; state = next) {
            next = chain_next(all->member_links, state);
            if (all->part_of[state] == CLEAN)
                move_state(all, state, fresh);
        }
    }
}

static void split_blocks(refiner *all)
{
    part *parts = all->parts.items;
    for (uint32_t i = 1; i < all->parts.count; i++) {
        block_tally *tally = &all->blocks[parts[i].block];
        if (!tally->dirty_count || parts[i].size > parts[tally->largest].size)
            tally->largest = i;
        tally->dirty_count += parts[i].size;
    }
    all->moved.count = 0;
    for (uint32_t i = 1; i < all->parts.count; i++) {
        uint32_t block = parts[i].block;
        if (all->blocks[block].dirty_count)
            choose_keeper(all, block);
        parts[i].new_block =
            all->blocks[block].largest == i ? NO_INDEX : split_off(all, block, parts[i].size, i);
    }
    vec_each (state, &all->dirty) {
        uint32_t block = parts[all->part_of[*state]].new_block;
        all->part_of[*state] = CLEAN;
        if (block != NO_INDEX)
            move_state(all, *state, block);
    }
}

/* ---- Dirty states ---- */

static bool can_split(const refiner *all, uint32_t state)
{
    return all->blocks[all->partition->block_of[state]].size > 1;
}

static void make_all_dirty(refiner *all)
{
    all->dirty.count = 0;
    for (uint32_t state = 0; state < all->system->state_count; state++) {
        all->dirty.items[all->dirty.count] = state;
        all->dirty.count += can_split(all, state);
    }
    all->earned += (all->system->state_count + (uint64_t)lts_edge_count(all->system)) / PATIENCE;
}

static void prepare_for_clean_states(refiner *all)
{
    const lts *system = all->system;
    bool is_branching = all->partition->is_branching;
    all->predecessors =
        lts_incoming(all->arena, system, is_branching ? INCOMING_VISIBLE_STATES : INCOMING_STATES);
    if (is_branching)
        all->silent_predecessors = lts_incoming(all->arena, system, INCOMING_SILENT_STATES);
    all->is_dirty = bits_new(all->arena, system->state_count);
    all->member_links = arena_array(all->arena, chain_link, system->state_count);
    for (uint32_t state = 0; state < system->state_count; state++)
        chain_add(&all->blocks[all->partition->block_of[state]].members, all->member_links, state);
}

static inline void make_dirty(refiner *all, uint32_t state)
{
    if (!bits_has(all->is_dirty, state) && can_split(all, state)) {
        bits_add(all->is_dirty, state);
        all->dirty.items[all->dirty.count++] = state;
    }
}

/* A silent edge to a state that has moved is news only if it is not inert. */
static void follow_silent_edges(refiner *all)
{
    const uint32_t *block_of = all->partition->block_of;
    incoming silent = all->silent_predecessors;
    vec_each (state, &all->moved) {
        all->earned += silent.first[*state + 1] - silent.first[*state];
        for (uint32_t at = silent.first[*state]; at < silent.first[*state + 1]; at++)
            if (block_of[silent.items[at]] != block_of[*state])
                make_dirty(all, silent.items[at]);
    }
    for (size_t i = 0; i < all->dirty.count; i++) {
        uint32_t state = all->dirty.items[i];
        all->work += silent.first[state + 1] - silent.first[state];
        for (uint32_t at = silent.first[state]; at < silent.first[state + 1]; at++)
            if (block_of[silent.items[at]] == block_of[state])
                make_dirty(all, silent.items[at]);
    }
}

/* Ascending order is kind to caches, and has the target of an inert edge before its source. */
static void order_dirty_states(refiner *all)
{
    if (all->dirty.count <= all->system->state_count / SCANNED_SHARE) {
        vec_each (state, &all->dirty)
            bits_remove(all->is_dirty, *state);
        if (all->partition->is_branching)
            states_normalise(&all->dirty);
        return;
    }
    uint32_t *next = all->dirty.items;
    for (size_t i = 0; i < bits_words(all->system->state_count); i++)
        for (uint64_t *word = &all->is_dirty[i]; *word; *word &= *word - 1)
            *next++ = (uint32_t)(64 * i) + (uint32_t)__builtin_ctzll(*word);
}

static void find_dirty_states(refiner *all)
{
    if (!all->member_links)
        prepare_for_clean_states(all);
    incoming before = all->predecessors;
    all->dirty.count = 0;
    vec_each (state, &all->moved) {
        all->earned += 1 + before.first[*state + 1] - before.first[*state];
        for (uint32_t at = before.first[*state]; at < before.first[*state + 1]; at++)
            make_dirty(all, before.items[at]);
    }
    if (all->partition->is_branching)
        follow_silent_edges(all);
    order_dirty_states(all);
}

bool refine_by_signatures(budget *budget, partition *refined, unsigned threads)
{
    const lts *system = refined->system;
    size_t count = system->state_count;
    arena *scratch = arena_open_scratch(budget);
    refiner all = {.arena = scratch,
                   .partition = refined,
                   .system = system,
                   .threads = threads,
                   .blocks = arena_array(scratch, block_tally, count + refined->block_count),
                   .hashes = arena_array(scratch, uint64_t, count),
                   .part_of = arena_array(scratch, uint32_t, count),
                   .earned = UNLESS_STRESSED(count + lts_edge_count(system), 0)};
    vec_reserve(scratch, &all.dirty, count + 1);
    vec_reserve(scratch, &all.moved, count);
    vec_push(scratch, &all.parts, (part){0});
    for (uint32_t state = 0; state < count; state++)
        all.blocks[refined->block_of[state]].size++;

    make_all_dirty(&all);
    while (all.dirty.count && all.work <= PATIENCE * all.earned) {
        budget->progress.depth = ++refined->round;
        sort_into_parts(&all);
        split_blocks(&all);
        if (!all.moved.count)
            all.dirty.count = 0;
        else if (all.moved.count > count / ALL_DIRTY_SHARE)
            make_all_dirty(&all);
        else
            find_dirty_states(&all);
    }
    arena_close(scratch);
    return !all.dirty.count;
}
