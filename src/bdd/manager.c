/* Variables, frames and root sets, and the way into and out of an operation. */
#include <string.h>

#include "bdd/kernel.h"

enum {
    /* Saturation, a product and a disjunction can each be under way at one level. */
    STACK_PER_LEVEL = 8,
    STACK_SLACK = 16,
    MISSES_PER_ENTRY = 16,

    /* Collecting before every operation shows at once which operand nothing kept alive. */
    MOST_STRESSED_CAPACITY = 1 << 10,
};

bdd_manager *bdd_manager_new(arena *arena)
{
    bdd_manager *bdds = arena_new(arena, bdd_manager);
    bdds->arena = arena;
    bdds->budget = arena_budget(arena);
    bdds->root_sets.previous = bdds->root_sets.next = &bdds->root_sets;
    bdds->next_tag = FIRST_FREE_TAG;
    bdds->node_deadline = UINT64_MAX;
    bdds->reordering.effort_after = bdds->budget->effort;
    bdds->reordering.patience = 1;
    bdds->actions = arena_array(arena, uint8_t, 1);
    vec_reserve(arena, &bdds->stack, STACK_SLACK);
    bdds->stack_top = bdds->stack.items;
    tables_open(bdds);
    return bdds;
}

uint32_t bdd_add_pairs(bdd_manager *bdds, uint32_t position, uint32_t count)
{
    uint32_t old_levels = bdds->levels, added = 2 * count, first_level = 2 * position;
    unload_plan(bdds);
    vec_reserve(bdds->arena, &bdds->level_of, old_levels + added + 1);
    vec_reserve(bdds->arena, &bdds->variable_at, old_levels + added + 1);
    bdds->actions =
        arena_resize(bdds->arena, bdds->actions, old_levels + 1, old_levels + added + 1);
    for (uint32_t i = 0; i < count; i++)
        vec_push(bdds->arena, &bdds->group_of, old_levels / 2 + i);

    uint32_t *variable_at = bdds->variable_at.items;
    memmove(variable_at + first_level + added, variable_at + first_level,
            (old_levels - first_level) * sizeof *variable_at);
    for (uint32_t i = 0; i < added; i++)
        variable_at[first_level + i] = old_levels + i;
    bdds->levels += added;
    bdds->level_of.count = bdds->variable_at.count = bdds->levels;
    for (uint32_t level = first_level; level < bdds->levels; level++)
        bdds->level_of.items[variable_at[level]] = level;

    bdds->nodes[0].level = bdds->levels;
    if (first_level < old_levels) {
        bdd_collect(bdds);
        for (uint32_t index = 0; (index = next_in_use(bdds, index));)
            bdds->nodes[index].level += bdds->nodes[index].level >= first_level ? added : 0;
        index_live_nodes(bdds);
    }
    return old_levels / 2;
}

uint32_t bdd_pair_count(const bdd_manager *bdds)
{
    return bdds->levels / 2;
}

uint32_t bdd_pair_position(const bdd_manager *bdds, uint32_t pair)
{
    return bdds->level_of.items[bdd_current(pair)] / 2;
}

void bdd_set_group(bdd_manager *bdds, uint32_t pair, uint32_t group)
{
    bdds->group_of.items[pair] = group;
}

void reserve_stack(bdd_manager *bdds)
{
    bdd_frame depth = bdd_enter(bdds);
    vec_reserve(bdds->arena, &bdds->stack,
                depth + (size_t)STACK_PER_LEVEL * bdds->levels + STACK_SLACK);
    bdds->stack_top = bdds->stack.items + depth;
}

bdd_frame bdd_enter(const bdd_manager *bdds)
{
    return (bdd_frame)(bdds->stack_top - bdds->stack.items);
}

bdd bdd_keep(bdd_manager *bdds, bdd kept)
{
    reserve_stack(bdds);
    return is_constant(kept) ? kept : protect(bdds, kept);
}

bdd bdd_leave(bdd_manager *bdds, bdd_frame frame, bdd kept)
{
    bdds->stack_top = bdds->stack.items + frame;
    return bdd_keep(bdds, kept);
}

static void unlink_root_set(void *resource)
{
    root_set *set = resource;
    set->previous->next = set->next;
    set->next->previous = set->previous;
}

bdd_vec *bdd_roots(bdd_manager *bdds, arena *owner, size_t count)
{
    root_set *set = arena_new(owner, root_set);
    vec_reserve(owner, &set->roots, count);
    set->roots.count = count;
    arena_defer(owner, unlink_root_set, set);
    set->previous = &bdds->root_sets;
    set->next = bdds->root_sets.next;
    set->previous->next = set->next->previous = set;
    return &set->roots;
}

void refuel(bdd_manager *bdds)
{
    bdds->fuel = FUEL;
    budget_spend(bdds->budget, FUEL);
    bdds->work += FUEL;
    bdds->misses += FUEL;
    if (bdds->misses >> (64 - bdds->cache_shift) >= MISSES_PER_ENTRY)
        review_cache(bdds);
}

bool run_within(bdd_manager *bdds, recursion *operation, operands given, size_t node_limit,
                bdd *result)
{
    if (UNLESS_STRESSED(false, bdds->capacity <= MOST_STRESSED_CAPACITY))
        bdd_collect(bdds);
    reserve_stack(bdds);
    count_step(bdds);
    const bdd_frame frame = bdd_enter(bdds);
    jmp_buf restart;
    bdds->restart = &restart;
    if (setjmp(restart) == RESTART_TOO_LARGE) {
        bdd_leave(bdds, frame, BDD_FALSE);
        return false;
    }
    bdds->stack_top = bdds->stack.items + frame;
    bdds->node_deadline = node_limit == SIZE_MAX ? UINT64_MAX : bdds->made + node_limit;
    *result = bdd_leave(bdds, frame, operation(bdds, &given));
    return true;
}

bdd run_operation(bdd_manager *bdds, recursion *operation, operands given)
{
    bdd result = BDD_FALSE;
    run_within(bdds, operation, given, SIZE_MAX, &result);
    return result;
}
