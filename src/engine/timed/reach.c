#include "engine/timed/reach.h"

#include "base/stress.h"
#include "engine/timed/lossy.h"
#include "engine/timed/reach_parts.h"

enum {
    MOST_IN_A_ROUND = UNLESS_STRESSED(1 << 15, 8),
    LEAST_FOR_A_THREAD = UNLESS_STRESSED(64, 1),

    /* Threads take long stretches of a level, since neighbours mostly lead to the same shelves. */
    LEAST_AT_ONCE = UNLESS_STRESSED(16, 1),
    MOST_AT_ONCE = UNLESS_STRESSED(1024, 2),
    STRETCHES_PER_THREAD = 2, /* of what is left */

    NODES_BETWEEN_POLLS = 128,
};

static void expand(worker *own, handle node)
{
    reach *search = own->search;
    reach_node *at = reach_node_at(search, node);
    if (reach_node_has(at, NODE_IS_COVERED))
        return;
    set_flag(at, NODE_IS_EXPANDED);
    own->expanding = node;
    own->explored++;
    budget_spend(own->budget, 1);
    if (own->explored % NODES_BETWEEN_POLLS == 0 && own->desk && !own->number)
        fleet_poll(search->options.fleet);
    graph_load(search->graph, own->explorer, at->state, at->zone);
    explorer_open(own->explorer);
    if (own->explorer->composer->actions.count * search->inner->ranks > UINT32_MAX >>
        NODE_FLAG_BITS)
        budget_stop(own->budget, STOP_MEMORY);
    visit_result result =
        search->options.visit(search->options.context, own->number, own->explorer, node);
    if (result == VISIT_PAUSE)
        search->inner->is_pausing = true;
    if (result != VISIT_PRUNE)
        explorer_expand(own->explorer, own->explorer->zone, &own->receiver);
}

static bool is_pausing(const struct reach_inner *inner)
{
    return atomic_load_explicit(&inner->is_pausing, memory_order_relaxed);
}

static void hire(worker *own)
{
    if (own->explorer)
        return;
    const reach *search = own->search;
    own->arena = arena_open(own->budget);
    own->explorer = explorer_new(own->arena, &search->graph->abstraction, search->graph->packing,
                                 search->options.own);
    if (search->options.symmetry)
        explorer_use_symmetry(own->explorer, search->options.symmetry);
    if (fleet_is_spread(search->options.fleet))
        mail_open_desk(own);
    else
        own->explorer->states = search->graph->states;
}

static void expand_overtaking(worker *own)
{
    index_vec *waiting = &own->overtaking;
    size_t next = 0;
    while (next < waiting->count && next < MOST_IN_A_ROUND && !is_pausing(own->search->inner))
        expand(own, waiting->items[next++]);
    while (next < waiting->count)
        vec_push(own->arena, &own->found, waiting->items[next++]);
    waiting->count = 0;
}

static void prefetch_node(const reach *search, handle next, handle after_next)
{
    __builtin_prefetch(reach_node_at(search, after_next));
    __builtin_prefetch(graph_record(search->graph, reach_node_at(search, next)->state));
    __builtin_prefetch(graph_record(search->graph, reach_node_at(search, next)->zone));
}

static size_t next_stretch(const reach *search)
{
    if (search->options.threads == 1)
        return LEAST_AT_ONCE;
    size_t taken = atomic_load_explicit(&search->inner->taken, memory_order_relaxed);
    size_t left = taken < search->inner->round_end ? search->inner->round_end - taken : 0;
    size_t count = left / STRETCHES_PER_THREAD / search->options.threads;
    return count < LEAST_AT_ONCE ? LEAST_AT_ONCE : count > MOST_AT_ONCE ? MOST_AT_ONCE : count;
}

static void work_on_level(void *argument)
{
    worker *own = argument;
    struct reach_inner *inner = own->search->inner;
    hire(own);
    expand_overtaking(own);
    while (!is_pausing(inner)) {
        size_t count = next_stretch(own->search);
        size_t first = atomic_fetch_add_explicit(&inner->taken, count, memory_order_relaxed);
        if (first >= inner->round_end)
            return;
        size_t end = first + count < inner->round_end ? first + count : inner->round_end;
        for (size_t i = first; i < end; i++) {
            if (i + 2 < end)
                prefetch_node(own->search, inner->level.items[i + 1], inner->level.items[i + 2]);
            expand(own, inner->level.items[i]);
            expand_overtaking(own);
        }
    }
}

/* The other threads have budgets of their own, which know nothing of the caller's allowance. */
static void work_within_allowance(void *argument)
{
    worker *own = argument;
    if (!budget_try(own->budget, own->search->inner->round_allowance, work_on_level, own))
        budget_stop(own->budget, STOP_ALLOWANCE);
}

void reach_run_workers(reach *search, size_t count, job_function *job)
{
    struct reach_inner *inner = search->inner;
    if (count < 2) {
        job(inner->workers);
    } else {
        arena *scratch = arena_open_scratch(inner->workers->budget);
        budget_share *shares = arena_array(scratch, budget_share, count);
        for (size_t i = 0; i < count; i++)
            shares[i] = (budget_share){inner->workers[i].budget, &inner->workers[i]};
        budget_run_together(shares, count, job, &inner->is_pausing);
        arena_close(scratch);
    }
    store_tidy(search->graph->store);
}

static void expand_breadth_first(reach *search, size_t most)
{
    struct reach_inner *inner = search->inner;
    size_t count = inner->level.count - inner->taken;
    count = count < most ? count : most;
    inner->round_end = inner->taken + count;
    inner->round_allowance = budget_effort_left(inner->workers->budget);
    size_t threads = count / LEAST_FOR_A_THREAD;
    reach_run_workers(search, threads < search->options.threads ? threads : search->options.threads,
                      work_within_allowance);
    inner->taken = inner->taken < inner->round_end ? inner->taken : inner->round_end;
}

static void expand_depth_first(reach *search, size_t most)
{
    worker *own = search->inner->workers;
    index_vec *stack = &own->found;
    for (size_t i = 0; i < most && stack->count && !is_pausing(search->inner); i++) {
        size_t below = stack->count - 1;
        expand(own, vec_pop(stack));
        while (search->options.order == SEARCH_RANDOM_DEPTH_FIRST && below + 1 < stack->count) {
            size_t other = below + random_below(&own->random, stack->count - below);
            handle moved = stack->items[other];
            stack->items[other] = stack->items[below];
            stack->items[below++] = moved;
        }
    }
    store_tidy(search->graph->store);
}

void reach_expand(reach *search, size_t most)
{
    if (search->options.order == SEARCH_BREADTH_FIRST)
        expand_breadth_first(search, most);
    else
        expand_depth_first(search, most);
}

static void lone_round(reach *search)
{
    const struct reach_inner *inner = search->inner;
    bool is_wide = search->options.order == SEARCH_BREADTH_FIRST;
    if (is_wide && inner->taken == inner->level.count)
        search->is_complete = !reach_begin_level(search);
    reach_expand(search, MOST_IN_A_ROUND);
    if (!is_wide)
        search->is_complete = !inner->workers->found.count;
}

void reach_advance(reach *search)
{
    if (search->inner->lossy) {
        lossy_advance(search->inner->lossy);
        return;
    }
    search->inner->is_pausing = false;
    if (search->options.fleet)
        relay_round(search);
    else
        lone_round(search);
    search->counts = (reach_counts){.states = store_table_count(search->graph->states)};
    for (unsigned i = 0; i < search->options.threads; i++) {
        const worker *each = &search->inner->workers[i];
        note_sighting(&search->fault, each->fault);
        search->gap = each->gap ? each->gap : search->gap;
        search->counts.explored += each->explored;
        search->counts.stored += each->stored;
    }
    if (search->options.fleet)
        relay_add_up(search);
    arena_budget(search->inner->arena)->progress.nodes = search->counts.stored;
}

static void dismiss_workers(void *resource)
{
    const reach *search = resource;
    for (unsigned i = 0; i < search->options.threads; i++)
        arena_close(search->inner->workers[i].arena);
}

reach *reach_new(arena *arena, zone_graph *graph, const reach_options *options)
{
    reach *made = arena_new(arena, reach);
    *made = (reach){graph, *options, .inner = arena_new(arena, struct reach_inner)};
    made->inner->arena = arena;
    made->inner->ranks = options->fleet ? options->fleet->count : 1;
    made->inner->own_rank = options->fleet ? options->fleet->own : 0;
    if (options->store == STORE_BIT_STATE || options->store == STORE_NOTHING) {
        made->inner->lossy = lossy_new(arena, made);
        return made;
    }
    made->inner->workers = arena_array(arena, worker, options->threads);
    for (unsigned i = 0; i < options->threads; i++) {
        worker *each = &made->inner->workers[i];
        each->search = made;
        each->number = i;
        each->own_budget.limits = arena_budget(arena)->limits;
        each->budget = i ? &each->own_budget : arena_budget(arena);
        each->cursor = (store_cursor){.store = graph->store, .budget = each->budget};
        each->receiver = reach_receiver(each);
    }
    arena_defer(arena, dismiss_workers, made);
    hire(made->inner->workers);
    return made;
}

void reach_start(reach *search)
{
    const worker *first = search->inner->workers;
    if (!search->inner->lossy && !search->inner->own_rank)
        explorer_start(first->explorer, &first->receiver);
}

void reach_each_stored(const reach *search, bool (*visit)(void *context, handle node),
                       void *context)
{
    arena *scratch = arena_open_scratch(arena_budget(search->inner->arena));
    index_vec states = store_table_list(scratch, search->graph->states);
    vec_each (state, &states)
        if (!shelf_each(search->graph, &graph_record(search->graph, *state)->note, visit, context))
            break;
    arena_close(scratch);
}
