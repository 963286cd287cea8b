/* Saturation: close the lower part of a diagram under the relations that live there before any
 * relation that starts higher up is applied. The form for binary diagrams is that of van Dijk,
 * Meijer and van de Pol; the constraint is carried along as by Zhao and Ciardo. */
#include <stdlib.h>

#include "bdd/kernel.h"

typedef struct {
    const bdd_chain *chain;
    uint32_t top; /* the level of the first pair that it reads or writes */
    uint32_t rank;
} event;

typedef struct {
    bdd_manager *bdds;
    const event *events; /* from the top down */
    uint32_t count, first_tag;
    uint64_t pause_at;
    bool paused; /* every call now returns what it has, which is reached but not closed */
} saturation;

static bdd fire(bdd_manager *bdds, bdd states, const bdd_chain *chain)
{
    for (size_t i = 0; i < chain->count; i++) {
        states = take_product(bdds, protect(bdds, states), chain->factors[i], chain->plans[i]);
        release(bdds, 1);
    }
    return states;
}

static bdd saturate(saturation *run, bdd states, bdd within, uint32_t first);

/* The events from `first` start at or above the top of the diagrams. */
static bdd close_at_level(saturation *run, bdd states, bdd within, uint32_t first)
{
    bdd_manager *bdds = run->bdds;
    uint32_t end = first;
    while (end < run->count && run->events[end].top == run->events[first].top)
        end++;

    bdd *reached = bdds->stack_top;
    protect(bdds, states);
    *reached = saturate(run, *reached, within, end);
    for (uint32_t i = first, idle = 0; idle < end - first && !run->paused;) {
        bdd image = protect(bdds, fire(bdds, *reached, run->events[i].chain));
        bdd larger = disjoin(bdds, *reached, protect(bdds, conjoin(bdds, image, within)));
        release(bdds, 2);
        idle = larger == *reached ? idle + 1 : 0;
        *reached = larger;
        if (!idle) {
            *reached = saturate(run, *reached, within, end);
            run->paused |= bdds->budget->effort >= run->pause_at || bdds->reorder_wanted;
        }
        i = i + 1 < end ? i + 1 : first;
    }
    release(bdds, 1);
    return *reached;
}

static bdd saturate(saturation *run, bdd states, bdd within, uint32_t first)
{
    if (states == BDD_FALSE || states == within || first == run->count || run->paused)
        return states;

    bdd_manager *bdds = run->bdds;
    uint32_t tag = run->first_tag + first;
    bdd result;
    if (cache_find(bdds, states, within, tag, &result))
        return result;
    count_step(bdds);

    uint32_t top = upper_level(level_of(bdds, states), level_of(bdds, within));
    if (top >= run->events[first].top) {
        result = close_at_level(run, states, within, first);
    } else {
        branches parts = branches_at(bdds, states, top), bounds = branches_at(bdds, within, top);
        bdd low = protect(bdds, saturate(run, parts.low, bounds.low, first));
        bdd high = saturate(run, parts.high, bounds.high, first);
        release(bdds, 1);
        result = make_node(bdds, top, low, high);
    }
    if (run->paused)
        return result;
    cache_store(bdds, result, within, tag, result);
    return cache_store(bdds, states, within, tag, result);
}

static uint32_t top_of_chain(const bdd_manager *bdds, const bdd_chain *chain)
{
    uint32_t top = bdds->levels;
    vec_each (pair, &chain->touched)
        top = upper_level(top, bdds->level_of.items[bdd_current(*pair)]);
    return top;
}

static int compare_events(const void *left, const void *right)
{
    const event *first = left, *second = right;
    if (first->top != second->top)
        return first->top < second->top ? -1 : 1;
    return first->rank < second->rank ? -1 : 1;
}

bool bdd_saturate(bdd_manager *bdds, bdd *states, bdd within, const bdd_chain *chains, size_t count,
                  uint64_t effort)
{
    arena *scratch = arena_open_scratch(bdds->budget);
    event *events = arena_array(scratch, event, count);
    for (uint32_t i = 0; i < count; i++)
        events[i] = (event){&chains[i], top_of_chain(bdds, &chains[i]), i};
    qsort(events, count, sizeof *events, compare_events);

    budget_require(bdds->budget, count < UINT32_MAX - bdds->next_tag,
                   "the BDD cache is out of tags");
    uint64_t now = bdds->budget->effort;
    saturation run = {.bdds = bdds,
                      .events = events,
                      .count = (uint32_t)count,
                      .first_tag = bdds->next_tag,
                      .pause_at = effort < UINT64_MAX - now ? now + effort : UINT64_MAX};
    bdds->next_tag += run.count;

    /* Starting again would lose too much, so a reordering waits for a pause. */
    bdds->restart = NULL;
    bdds->node_deadline = UINT64_MAX;
    reserve_stack(bdds);
    *states = bdd_keep(bdds, saturate(&run, *states, within, 0));
    arena_close(scratch);
    if (bdds->reorder_wanted && run.paused) {
        mark_live_nodes(bdds);
        reorder_as_due(bdds);
    }
    return !run.paused;
}
