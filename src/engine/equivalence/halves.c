/* Refinement that pays only for the smaller half of each split.
 *
 * A *slice* has the edges from one block with one move, and a *group* has the bottom states of one
 * block with the same slices. A block is stable when it has one group, which has all its slices.
 * Otherwise it is split into the *likes* of one group, the states that can reach no other group and
 * no other slice, and the *rest*. As in the algorithm of Groote, Jansen, Keiren and Wijs, the two
 * are sought in step, and the one that is found first moves to a new block. */
#include "engine/equivalence/buckets.h"
#include "engine/equivalence/partition.h"

enum {
    FEW_EDGES = 8 /* a state with more has its edges in each slice counted */
};

typedef struct {
    uint64_t hash; /* of its moves */
    uint32_t slice_count, inert_count;
    uint32_t counted_round, pending; /* its inert edges that are not yet known to lead to likes */
    uint32_t rest_round;             /* the latest in which it was found to be of the rest */
    bool is_touched;
} state_record;

/* The search for one half. */
typedef struct {
    index_vec found;
    size_t expanded_count;
    uint64_t work; /* with what it would cost to move the states found */
} half;

typedef struct {
    arena *arena;
    partition *partition;
    const lts *system;
    incoming edges_in;
    const uint32_t *sources;
    state_record *states;
    buckets slices, groups;
    map edge_counts; /* by state and slice */
    index_vec touched, suspects;
    uint64_t *is_suspect;

    /* The split under way. */
    uint32_t block, model; /* the model is a state of the chosen group */
    half likes, rest;
    uint32_t next_like, next_group, next_bottom, next_slice, next_edge, missing_count;
} halver;

/* ---- Slices and groups ---- */

static bool has_slice(const halver *all, uint32_t state, uint32_t slice)
{
    if (lts_degree(all->system, state) > FEW_EDGES) {
        const map_value *count = map_find(&all->edge_counts, pair_key(state, slice));
        return count && count->number;
    }
    for (uint32_t i = all->system->first_edge[state]; i < all->system->first_edge[state + 1]; i++)
        if (all->slices.bucket_of[i] == slice)
            return true;
    return false;
}

static void count_edge(halver *all, uint32_t state, uint32_t slice, int64_t change)
{
    if (lts_degree(all->system, state) > FEW_EDGES)
        map_insert(all->arena, &all->edge_counts, pair_key(state, slice))->number += change;
}

static void touch(halver *all, uint32_t state)
{
    if (!all->states[state].is_touched)
        vec_push(all->arena, &all->touched, state);
    all->states[state].is_touched = true;
}

static void attach(halver *all, uint32_t number)
{
    const graph_edge *edge = &all->system->edges[number];
    uint32_t state = all->sources[number], block = all->partition->block_of[state];
    state_record *record = &all->states[state];
    touch(all, state);
    if (partition_is_inert(all->partition, block, edge)) {
        record->inert_count++;
        return;
    }
    uint64_t move = pair_key(edge->action, all->partition->block_of[edge->target]);
    uint32_t slice = buckets_add(&all->slices, number, block, move);
    all->slices.bucket_of[number] = NO_INDEX; /* to see whether another edge has the move */
    if (!has_slice(all, state, slice)) {
        record->hash += move_hash(move);
        record->slice_count++;
    }
    all->slices.bucket_of[number] = slice;
    count_edge(all, state, slice, 1);
}

static void detach(halver *all, uint32_t number)
{
    uint32_t state = all->sources[number], slice = all->slices.bucket_of[number];
    state_record *record = &all->states[state];
    if (slice == NO_INDEX) {
        record->inert_count--;
        return;
    }
    uint64_t move = all->slices.all[slice].key;
    buckets_remove(&all->slices, number);
    count_edge(all, state, slice, -1);
    if (!has_slice(all, state, slice)) {
        record->hash -= move_hash(move);
        record->slice_count--;
    }
}

static void suspect(halver *all, uint32_t block)
{
    if (!bits_has(all->is_suspect, block))
        vec_push(all->arena, &all->suspects, block);
    bits_add(all->is_suspect, block);
}

static void regroup_touched(halver *all)
{
    vec_each (state, &all->touched) {
        state_record *record = &all->states[*state];
        uint32_t block = all->partition->block_of[*state];
        record->is_touched = false;
        if (all->groups.bucket_of[*state] != NO_INDEX)
            buckets_remove(&all->groups, *state);
        if (!record->inert_count)
            buckets_add(&all->groups, *state, block, record->hash);
        suspect(all, block);
    }
    all->touched.count = 0;
}

static void visit_edges(halver *all, uint32_t state, void (*visit)(halver *all, uint32_t edge))
{
    for (uint32_t i = all->system->first_edge[state]; i < all->system->first_edge[state + 1]; i++)
        visit(all, i);
    for (uint32_t i = all->edges_in.first[state]; i < all->edges_in.first[state + 1]; i++)
        if (all->sources[all->edges_in.items[i]] != state)
            visit(all, all->edges_in.items[i]);
}

static uint64_t weight(const halver *all, uint32_t state)
{
    return (uint64_t)1 + lts_degree(all->system, state) + all->edges_in.first[state + 1] -
           all->edges_in.first[state];
}

static void move_half(halver *all, const half *moved)
{
    uint32_t fresh = partition_add_block(all->partition, all->block, 0, 0);
    vec_each (state, &moved->found) {
        budget_spend(arena_budget(all->arena), 4 * weight(all, *state));
        visit_edges(all, *state, detach);
        all->partition->block_of[*state] = fresh;
        visit_edges(all, *state, attach);
        touch(all, *state);
    }
    regroup_touched(all);
    suspect(all, all->block);
}

/* ---- The two searches ---- */

static void add_to_half(halver *all, half *to, uint32_t state)
{
    vec_push(all->arena, &to->found, state);
    to->work += weight(all, state);
}

static void add_to_rest(halver *all, uint32_t state)
{
    if (all->states[state].rest_round != all->partition->round)
        add_to_half(all, &all->rest, state);
    all->states[state].rest_round = all->partition->round;
}

/* A state that fails the last test becomes a bottom state, so that test is paid for once. */
static void consider_as_like(halver *all, uint32_t state)
{
    state_record *record = &all->states[state];
    if (record->counted_round != all->partition->round)
        record->pending = record->inert_count;
    record->counted_round = all->partition->round;
    if (--record->pending)
        return;
    for (uint32_t i = all->system->first_edge[state]; i < all->system->first_edge[state + 1]; i++)
        if (all->slices.bucket_of[i] != NO_INDEX &&
            !has_slice(all, all->model, all->slices.bucket_of[i]))
            return;
    add_to_half(all, &all->likes, state);
}

/* Offers the inert predecessors of one more state. False if there is none left. */
static bool expand(halver *all, half *grown, void (*offer)(halver *all, uint32_t state))
{
    if (grown->expanded_count == grown->found.count)
        return false;
    uint32_t state = grown->found.items[grown->expanded_count++];
    for (uint32_t i = all->edges_in.first[state]; i < all->edges_in.first[state + 1]; i++)
        if (all->slices.bucket_of[all->edges_in.items[i]] == NO_INDEX)
            offer(all, all->sources[all->edges_in.items[i]]);
    return true;
}

/* These two return false once their half is complete. */
static bool seek_likes(halver *all)
{
    if (all->next_like == NO_INDEX)
        return expand(all, &all->likes, consider_as_like);
    add_to_half(all, &all->likes, all->next_like);
    all->next_like = chain_next(all->groups.item_links, all->next_like);
    return true;
}

static bool seek_rest(halver *all)
{
    all->rest.work++;
    if (all->next_bottom != NO_INDEX) {
        add_to_rest(all, all->next_bottom);
        all->next_bottom = chain_next(all->groups.item_links, all->next_bottom);
    } else if (all->next_group != NO_INDEX) {
        all->next_bottom = chain_first(all->groups.all[all->next_group].items);
        all->next_group = chain_next(all->groups.bucket_links, all->next_group);
    } else if (all->next_edge != NO_INDEX) {
        add_to_rest(all, all->sources[all->next_edge]);
        all->next_edge = chain_next(all->slices.item_links, all->next_edge);
    } else if (all->missing_count) {
        /* What a model lacks has changed since its block was stable, and so comes early. */
        if (!has_slice(all, all->model, all->next_slice)) {
            all->next_edge = chain_first(all->slices.all[all->next_slice].items);
            all->missing_count--;
        }
        all->next_slice = chain_next(all->slices.bucket_links, all->next_slice);
    } else {
        return expand(all, &all->rest, add_to_rest);
    }
    return true;
}

static void restart(half *search)
{
    search->found.count = search->expanded_count = search->work = 0;
}

static void split_if_unstable(halver *all, uint32_t block)
{
    uint32_t group = chain_first(all->groups.by_block[block].buckets);
    all->block = block;
    all->model = all->next_like = chain_first(all->groups.all[group].items);
    all->next_group = chain_next(all->groups.bucket_links, group);
    all->missing_count = all->slices.by_block[block].count - all->states[all->model].slice_count;
    if (all->next_group == NO_INDEX && !all->missing_count)
        return;
    all->next_slice = chain_first(all->slices.by_block[block].buckets);
    all->next_bottom = all->next_edge = NO_INDEX;
    all->partition->round++;
    restart(&all->likes);
    restart(&all->rest);
    for (;;) {
        budget_spend(arena_budget(all->arena), 1);
        bool is_likes_turn = all->likes.work <= all->rest.work;
        if (!(is_likes_turn ? seek_likes(all) : seek_rest(all))) {
            move_half(all, is_likes_turn ? &all->likes : &all->rest);
            return;
        }
    }
}

void refine_by_halves(budget *budget, partition *refined)
{
    const lts *system = refined->system;
    size_t most_blocks = (size_t)system->state_count + system->colour_count;
    arena *scratch = arena_open_scratch(budget);
    halver all = {.arena = scratch,
                  .partition = refined,
                  .system = system,
                  .edges_in = lts_incoming(scratch, system, INCOMING_EDGES),
                  .sources = lts_sources(scratch, system),
                  .states = arena_array(scratch, state_record, system->state_count),
                  .slices = buckets_new(scratch, lts_edge_count(system), most_blocks),
                  .groups = buckets_new(scratch, system->state_count, most_blocks),
                  .is_suspect = bits_new(scratch, most_blocks)};
    for (uint32_t state = 0; state < system->state_count; state++)
        touch(&all, state);
    for (uint32_t edge = 0; edge < lts_edge_count(system); edge++) {
        budget_spend(budget, 2);
        attach(&all, edge);
    }
    regroup_touched(&all);
    while (all.suspects.count) {
        uint32_t block = vec_pop(&all.suspects);
        bits_remove(all.is_suspect, block);
        split_if_unstable(&all, block);
    }
    arena_close(scratch);
}
