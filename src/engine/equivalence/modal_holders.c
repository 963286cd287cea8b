/* The states that satisfy a formula. This only guides the making of small ones. */
#include <string.h>

#include "engine/equivalence/modal.h"

static void find_predecessors(modal_pool *pool)
{
    if (!pool->sources) {
        pool->edges_in = lts_incoming(pool->arena, pool->system, INCOMING_EDGES);
        pool->sources = lts_sources(pool->arena, pool->system);
    }
}

/* Adds to `found` what reaches it: by silent steps from `meanwhile` or, for NULL, by any. */
static void search_backwards(modal_pool *pool, const uint64_t *meanwhile, uint64_t *found)
{
    find_predecessors(pool);
    arena *scratch = arena_open_scratch(arena_budget(pool->arena));
    index_vec waiting = {0};
    for (uint32_t state = 0; state < pool->system->state_count; state++)
        if (bits_has(found, state))
            vec_push(scratch, &waiting, state);
    while (waiting.count) {
        uint32_t state = vec_pop(&waiting);
        for (uint32_t i = pool->edges_in.first[state]; i < pool->edges_in.first[state + 1]; i++) {
            uint32_t edge = pool->edges_in.items[i], before = pool->sources[edge];
            bool leads_on = !meanwhile || (pool->system->edges[edge].action == SILENT_ACTION &&
                                           bits_has(meanwhile, before));
            if (leads_on && !bits_has(found, before)) {
                bits_add(found, before);
                vec_push(scratch, &waiting, before);
            }
        }
    }
    arena_close(scratch);
}

/* Drops from `kept` the states that cannot stay in it by silent steps for ever. */
static void keep_divergent(modal_pool *pool, uint64_t *kept)
{
    const lts *system = pool->system;
    find_predecessors(pool);
    arena *scratch = arena_open_scratch(arena_budget(pool->arena));
    uint32_t *ways_on = arena_array(scratch, uint32_t, system->state_count);
    index_vec dropped = {0};
    for (uint32_t state = 0; state < system->state_count; state++) {
        lts_each_edge (edge, system, state)
            ways_on[state] += edge->action == SILENT_ACTION || edge->action == DIVERGENCE;
        if (!ways_on[state] || !bits_has(kept, state)) {
            bits_remove(kept, state);
            vec_push(scratch, &dropped, state);
        }
    }
    while (dropped.count) {
        uint32_t state = vec_pop(&dropped);
        for (uint32_t i = pool->edges_in.first[state]; i < pool->edges_in.first[state + 1]; i++) {
            uint32_t edge = pool->edges_in.items[i], before = pool->sources[edge];
            if (system->edges[edge].action == SILENT_ACTION && bits_has(kept, before) &&
                !--ways_on[before]) {
                bits_remove(kept, before);
                vec_push(scratch, &dropped, before);
            }
        }
    }
    arena_close(scratch);
}

static void add_sources(const lts *system, uint32_t action, const uint64_t *targets,
                        uint64_t *found)
{
    for (uint32_t state = 0; state < system->state_count; state++)
        lts_each_edge (edge, system, state)
            if (edge->action == action && bits_has(targets, edge->target))
                bits_add(found, state);
}

static const uint64_t *holders_of(modal_pool *pool, const modal *asked)
{
    if (pool->holders.items[asked->id])
        return pool->holders.items[asked->id];
    const lts *system = pool->system;
    const uint64_t *left = asked->left ? holders_of(pool, asked->left) : NULL;
    const uint64_t *right = asked->right ? holders_of(pool, asked->right) : NULL;
    size_t words = bits_words(system->state_count), bytes = words * sizeof(uint64_t);
    uint64_t *found = bits_new(pool->arena, system->state_count);
    budget_spend(arena_budget(pool->arena), words + lts_edge_count(system) / 16);
    if (!left && asked->op == MODAL_LABEL) {
        const uint64_t *labelled = pool->labelled->labels.items[asked->number].states;
        for (uint32_t state = 0; state < system->state_count; state++)
            if (bits_has(labelled, pool->examples[lts_colour(system, state)]))
                bits_add(found, state);
    } else if (!left) {
        memset(found, 0xFF, bytes);
    } else if (right && asked->op == MODAL_UNTIL) {
        search_backwards(pool, left, memcpy(found, right, bytes));
    } else if (right) {
        for (size_t i = 0; i < words; i++)
            found[i] = asked->op == MODAL_AND ? left[i] & right[i] : left[i] | right[i];
    } else if (asked->op == MODAL_NOT) {
        for (size_t i = 0; i < words; i++)
            found[i] = ~left[i];
    } else if (asked->op == MODAL_STEP) {
        add_sources(system, asked->number, left, found);
    } else if (asked->op == MODAL_DIVERGES) {
        keep_divergent(pool, memcpy(found, left, bytes));
    } else {
        search_backwards(pool, NULL, memcpy(found, left, bytes));
    }
    return pool->holders.items[asked->id] = found;
}

bool modal_holds(modal_pool *pool, const modal *asked, uint32_t state)
{
    return bits_has(holders_of(pool, asked), state);
}
