#include "engine/label/history.h"

#include <string.h>

typedef struct {
    arena *scratch;
    board *coarse;
    const observer *watching;
    name_table memories; /* each is a set of the automaton's states */
    name_table readings; /* a memory and a letter */
    index_vec outcomes;  /* by reading: the next memory */
    uint64_t *buffer;
    map numbers;
    index_vec parent, memory; /* by new state */
} splitting;

static size_t watcher_count(const splitting *all)
{
    return all->watching->automaton->states.count;
}

static bool remembers(const splitting *all, uint32_t memory, uint32_t watcher)
{
    uint64_t word;
    memcpy(&word, all->memories.by_id.items[memory]->text + watcher / 64 * sizeof word,
           sizeof word);
    return bits_has(&word, watcher % 64);
}

static uint32_t take_buffer(splitting *all)
{
    size_t size = bits_words(watcher_count(all)) * sizeof *all->buffer;
    uint32_t memory = name_intern(&all->memories, all->buffer, size)->id;
    memset(all->buffer, 0, size);
    return memory;
}

/* Where the automaton can be after reading a step from a new state. */
static uint32_t memory_after(splitting *all, uint32_t state, uint32_t step, uint64_t extra_atoms)
{
    uint64_t letter = extra_atoms | observer_letter(all->watching, true, step) |
                      observer_letter(all->watching, false, all->parent.items[state]);
    uint64_t reading[] = {all->memory.items[state], letter};
    uint32_t number = name_intern(&all->readings, reading, sizeof reading)->id;
    budget_spend(arena_budget(all->scratch), 1);
    if (number < all->outcomes.count)
        return all->outcomes.items[number];
    for (uint32_t watcher = 0; watcher < watcher_count(all); watcher++)
        if (remembers(all, all->memory.items[state], watcher))
            vec_each (edge, &all->watching->automaton->states.items[watcher].edges)
                if (automaton_edge_allows(edge, letter))
                    bits_add(all->buffer, edge->target);
    vec_push(all->scratch, &all->outcomes, take_buffer(all));
    return vec_last(&all->outcomes);
}

static uint32_t state_of(splitting *all, uint32_t parent, uint32_t memory)
{
    map_value *number = map_insert(all->scratch, &all->numbers, pair_key(parent, memory));
    if (!number->number) {
        vec_push(all->scratch, &all->parent, parent);
        vec_push(all->scratch, &all->memory, memory);
        number->number = all->parent.count;
    }
    return (uint32_t)number->number - 1;
}

static board *split(splitting *all)
{
    arena *arena = all->coarse->arena;
    const digraph *shape = &all->coarse->web.shape;
    vec_each (watcher, &all->watching->automaton->initial)
        bits_add(all->buffer, *watcher);
    uint32_t blank = take_buffer(all);
    index_vec roots = {0}, first = {0}, target = {0};
    vec_each (root, &all->coarse->roots)
        vec_push(arena, &roots, state_of(all, *root, blank));
    vec_push(arena, &first, 0);
    for (uint32_t state = 0; state < all->parent.count; state++) {
        uint32_t parent = all->parent.items[state];
        for (uint32_t step = shape->first[parent]; step < shape->first[parent + 1]; step++)
            vec_push(arena, &target,
                     state_of(all, shape->target[step], memory_after(all, state, step, 0)));
        if (target.count >= INT32_MAX)
            budget_stop(arena_budget(arena), STOP_MEMORY);
        vec_push(arena, &first, (uint32_t)target.count);
    }
    digraph fine = {(uint32_t)all->parent.count, first.items, target.items};
    return board_split(all->coarse, fine, all->parent.items, roots);
}

/* Adds the nodes that follow if this state is `here`, and says whether any is in `accepting`, which
 * may be NULL. */
static bool can_go_on(splitting *all, product *futures, uint32_t state, uint64_t here,
                      const uint64_t *accepting)
{
    const digraph *shape = &all->coarse->web.shape;
    uint32_t parent = all->parent.items[state];
    for (uint32_t step = shape->first[parent]; step < shape->first[parent + 1]; step++) {
        uint32_t memory = memory_after(all, state, step, here);
        for (uint32_t watcher = 0; watcher < watcher_count(all); watcher++) {
            if (!remembers(all, memory, watcher))
                continue;
            uint32_t node = product_node(futures, shape->target[step], watcher);
            if (accepting && bits_has(accepting, node))
                return true;
        }
    }
    return false;
}

board *split_by_history(board *coarse, const observer *watching, uint64_t here, uint64_t **found)
{
    splitting all = {arena_open_scratch(arena_budget(coarse->arena)), coarse, .watching = watching};
    all.memories.arena = all.readings.arena = all.scratch;
    all.buffer = bits_new(all.scratch, watcher_count(&all));
    board *fine = split(&all);
    product *futures = product_new(coarse, all.scratch, watching);
    for (uint32_t state = 0; state < all.parent.count; state++)
        can_go_on(&all, futures, state, here, NULL);
    const uint64_t *accepting = product_accepting(futures);
    *found = bits_new(coarse->arena, all.parent.count);
    for (uint32_t state = 0; state < all.parent.count; state++)
        if (can_go_on(&all, futures, state, here, accepting))
            bits_add(*found, state);
    arena_close(all.scratch);
    return fine;
}
