/* Refinement by signatures. A round looks only at the *dirty* states: those with an edge to a state
 * that has changed its block, and those that reach them by inert edges. The largest part of a block
 * keeps its number, so a state changes its block at most log n times. */
#include "base/stress.h"
#include "engine/equivalence/parts.h"

enum {
    SCANNED_SHARE = 512, /* from one in so many, a scan of all puts them in order sooner */

    /* Once one state in so many has moved, it is no gain to find the dirty ones. */
    ALL_DIRTY_SHARE = UNLESS_STRESSED(8, 2),

    /* It gives up when its work is so many times what a method of O(m log n) would have done. */
    PATIENCE = UNLESS_STRESSED(12, 2),
};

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
