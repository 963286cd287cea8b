/* The order in which a breadth-first search expands its nodes. */
#include "base/stress.h"
#include "engine/timed/reach_parts.h"

enum {
    /* Ranks take over from levels once many expansions, and one in so many, were in vain. */
    LEAST_WASTE = UNLESS_STRESSED(1000, 1),
    EXPANSIONS_PER_WASTE = 8,

    LEAST_ZONES_TO_GROUP = UNLESS_STRESSED(2, 0), /* for each discrete state */
};

static bool is_wasteful(const reach *search)
{
    uint64_t wasted = 0;
    for (unsigned i = 0; i < search->options.threads; i++)
        wasted += search->inner->workers[i].wasted;
    return wasted >= LEAST_WASTE && wasted * EXPANSIONS_PER_WASTE > search->explored;
}

static void gather_found(struct reach_inner *inner, worker *from)
{
    for (size_t i = 0; i < from->found.count; i++) {
        index_vec *to = &inner->level;
        if (inner->ranking) {
            uint32_t rank = from->ranks.items[i];
            to = &inner->by_rank[rank];
            inner->lowest_rank = rank < inner->lowest_rank ? rank : inner->lowest_rank;
        }
        vec_push(inner->arena, to, from->found.items[i]);
    }
    from->found.count = from->ranks.count = 0;
}

/* Makes the nodes of the lowest rank the level. */
static void choose_rank(struct reach_inner *inner)
{
    while (inner->lowest_rank + 1 < RANK_COUNT && !inner->by_rank[inner->lowest_rank].count)
        inner->lowest_rank++;
    index_vec chosen = inner->by_rank[inner->lowest_rank];
    inner->by_rank[inner->lowest_rank] = inner->level;
    inner->level = chosen;
}

/* Brings the nodes of each discrete state together, so that its actions are worked out once. */
static void group_level(const reach *search)
{
    index_vec *level = &search->inner->level;
    arena *scratch = arena_open_scratch(arena_budget(search->inner->arena));
    size_t count = level->count, kept = 0;
    struct {
        handle node;
        uint32_t bucket, next; /* places are counted from 1 */
    } *links = arena_allocate(scratch, count, sizeof *links);
    uint32_t *firsts = arena_array(scratch, uint32_t, count);
    for (size_t i = count; i--;) {
        links[i].node = level->items[i];
        links[i].bucket =
            (scramble(reach_node_at(search, links[i].node)->state) >> 32) * count >> 32;
        links[i].next = firsts[links[i].bucket];
        firsts[links[i].bucket] = (uint32_t)i + 1;
    }
    for (size_t i = 0; i < count; i++)
        for (uint32_t *at = &firsts[links[i].bucket]; *at; *at = links[*at - 1].next)
            level->items[kept++] = links[*at - 1].node;
    arena_close(scratch);
}

void reach_begin_level(reach *search)
{
    struct reach_inner *inner = search->inner;
    inner->level.count = 0;
    inner->taken = 0;
    inner->is_level_odd = !inner->is_level_odd;
    for (unsigned i = 0; i < search->options.threads; i++)
        gather_found(inner, &inner->workers[i]);
    arena_budget(inner->arena)->progress.depth++;
    if (inner->ranking) {
        choose_rank(inner);
    } else if (!search->options.keeps_distances && is_wasteful(search)) {
        inner->by_rank = arena_array(inner->arena, index_vec, RANK_COUNT);
        inner->ranking = ranking_new(inner->arena, search->graph->abstraction.model);
    }
    if (search->stored > LEAST_ZONES_TO_GROUP * store_table_count(search->graph->states))
        group_level(search);
}
