#include "engine/timed/reach.h"

#include <string.h>

#include "base/random.h"
#include "base/stress.h"
#include "engine/timed/lossy.h"
#include "engine/timed/rank.h"

enum {
    MOST_IN_A_ROUND = UNLESS_STRESSED(1 << 15, 8),
    LEAST_FOR_A_THREAD = UNLESS_STRESSED(64, 1),
    /* Ranks take over from levels once many expansions, and one in so many, were in vain. */
    LEAST_WASTE = UNLESS_STRESSED(1000, 1),
    EXPANSIONS_PER_WASTE = 8,

    MOST_AT_ONCE = UNLESS_STRESSED(16, 1),
};

typedef struct {
    reach *search;
    unsigned number;
    budget own_budget; /* unused by the first, which has the caller's */
    budget *budget;
    arena *arena;
    explorer *explorer;
    store_cursor cursor;
    receiver receiver;
    random_source random;

    handle expanding;
    bool overtakes;       /* the node being added covers one that has been expanded */
    index_vec found;      /* for the next level, or the stack of a depth-first search */
    index_vec overtaking; /* to expand at once */
    sighting fault;
    uint64_t explored, stored, wasted;
    char padding[64]; /* keeps the next worker off this one's cache lines */
} worker;

struct reach_inner {
    arena *arena;
    lossy_search *lossy; /* which then stands in for all the rest */
    worker *workers;
    index_vec level;
    uint16_t depth;         /* of `level` */
    const ranking *ranking; /* or NULL */
    index_vec *by_rank;
    uint32_t lowest_rank;
    size_t round_end;
    atomic_bool is_pausing;
    char padding[64];
    atomic_size_t taken; /* of `level` */
};

/* ---- Adding a zone ---- */

static void note_covered(void *context, reach_node *covered)
{
    worker *own = context;
    own->stored--;
    if (atomic_load_explicit(&covered->is_expanded, memory_order_relaxed)) {
        own->overtakes = true;
        own->wasted++;
    }
    if (!own->search->options.keeps_distances || covered->level != own->search->inner->depth)
        atomic_store_explicit(&covered->is_covered, true, memory_order_relaxed);
}

static void widen_to_hull(worker *own, zone piece, handle other)
{
    const reach *search = own->search;
    zone known = zone_clone(explorer_view(own->explorer)->arena, piece);
    compact_expand(known, graph_zone(search->graph, reach_node_at(search, other)->zone));
    zone_hull(piece, known);
}

/* A zone that covers an expanded one has successors that cover that one's. Expanding it at once
 * catches those before they spread (Herbreteau and Tran). */
static void schedule(worker *own, handle node)
{
    const reach_options *options = &own->search->options;
    bool goes_by_levels = options->order == SEARCH_BREADTH_FIRST && !own->search->inner->ranking;
    if (own->overtakes && goes_by_levels && !options->keeps_distances)
        vec_push(own->arena, &own->overtaking, node);
    else
        vec_push(own->arena, &own->found, node);
}

static void add_piece(void *context, uint32_t action, zone piece)
{
    worker *own = context;
    zone_graph *graph = own->search->graph;
    explorer *from = own->explorer;
    handle state = graph_add_state(graph, &own->cursor, from);
    uint64_t version = shelf_version(graph, state);
    if (version) {
        explorer_find_floor(from, &from->there, piece);
        if (shelf_covers(graph, state, from))
            return;
        bool takes_hulls = own->search->options.store == STORE_CONVEX_HULL;
        handle other = takes_hulls ? shelf_node(graph, state, 0) : 0;
        if (other)
            widen_to_hull(own, piece, other);
    }
    explorer_abstract(from, piece);
    handle stored = graph_add_zone(graph, &own->cursor, from, piece);
    size_t members = from->symmetry ? from->symmetry->members : 0;
    handle node = store_allocate(&own->cursor, sizeof(reach_node) + members);
    reach_node *made = reach_node_at(own->search, node);
    if (members)
        memcpy(made->renaming, from->renaming, members);
    made->state = state;
    made->zone = stored;
    made->parent = own->expanding;
    made->action = action;
    const struct reach_inner *inner = own->search->inner;
    made->level = inner->ranking ? rank_of(inner->ranking, from->arrival->state) : inner->depth + 1;

    own->overtakes = false;
    if (shelf_add(graph, &own->cursor, from,
                  &(shelving){node, piece, version, note_covered, own})) {
        own->stored++;
        schedule(own, node);
    }
}

static void add_successor(void *context, uint32_t action, zone reached)
{
    worker *own = context;
    explorer_split(own->explorer, reached, action, add_piece, own);
}

static void add_fault(void *context, uint32_t action, const mishap *met)
{
    worker *own = context;
    note_sighting(&own->fault, (sighting){met->site, own->expanding, action});
}

/* ---- Expanding ---- */

static void expand(worker *own, handle node)
{
    reach *search = own->search;
    reach_node *at = reach_node_at(search, node);
    if (atomic_load_explicit(&at->is_covered, memory_order_relaxed))
        return;
    atomic_store_explicit(&at->is_expanded, true, memory_order_relaxed);
    own->expanding = node;
    own->explored++;
    budget_spend(own->budget, 1);
    graph_load(search->graph, own->explorer, at->state, at->zone);
    explorer_open(own->explorer);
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
    own->explorer->states = search->graph->states;
    if (search->options.symmetry)
        explorer_use_symmetry(own->explorer, search->options.symmetry);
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

static void work_on_level(void *argument)
{
    worker *own = argument;
    struct reach_inner *inner = own->search->inner;
    hire(own);
    while (!is_pausing(inner)) {
        size_t first = atomic_fetch_add_explicit(&inner->taken, MOST_AT_ONCE, memory_order_relaxed);
        if (first >= inner->round_end)
            return;
        size_t end =
            first + MOST_AT_ONCE < inner->round_end ? first + MOST_AT_ONCE : inner->round_end;
        for (size_t i = first; i < end; i++) {
            if (i + 2 < end)
                prefetch_node(own->search, inner->level.items[i + 1], inner->level.items[i + 2]);
            expand(own, inner->level.items[i]);
            expand_overtaking(own);
        }
    }
}

static bool is_wasteful(const reach *search)
{
    uint64_t wasted = 0;
    for (unsigned i = 0; i < search->options.threads; i++)
        wasted += search->inner->workers[i].wasted;
    return wasted >= LEAST_WASTE && wasted * EXPANSIONS_PER_WASTE > search->explored;
}

/* Files the nodes of `level` by rank, and makes those of the lowest rank the level. */
static void choose_rank(struct reach_inner *inner, const reach *search)
{
    vec_each (node, &inner->level) {
        uint32_t rank = reach_node_at(search, *node)->level % RANK_COUNT;
        vec_push(inner->arena, &inner->by_rank[rank], *node);
        inner->lowest_rank = rank < inner->lowest_rank ? rank : inner->lowest_rank;
    }
    while (inner->lowest_rank + 1 < RANK_COUNT && !inner->by_rank[inner->lowest_rank].count)
        inner->lowest_rank++;
    index_vec chosen = inner->by_rank[inner->lowest_rank];
    inner->level.count = 0;
    inner->by_rank[inner->lowest_rank] = inner->level;
    inner->level = chosen;
}

static void begin_level(reach *search)
{
    struct reach_inner *inner = search->inner;
    inner->level.count = 0;
    inner->taken = 0;
    inner->depth++;
    for (unsigned i = 0; i < search->options.threads; i++) {
        vec_each (node, &inner->workers[i].found)
            vec_push(inner->arena, &inner->level, *node);
        inner->workers[i].found.count = 0;
    }
    arena_budget(inner->arena)->progress.depth++;
    if (inner->ranking) {
        choose_rank(inner, search);
    } else if (!search->options.keeps_distances && is_wasteful(search)) {
        inner->by_rank = arena_array(inner->arena, index_vec, RANK_COUNT);
        inner->ranking = ranking_new(inner->arena, search->graph->abstraction.model);
    }
}

static void advance_breadth_first(reach *search)
{
    struct reach_inner *inner = search->inner;
    if (inner->taken == inner->level.count)
        begin_level(search);
    size_t count = inner->level.count - inner->taken;
    count = count < MOST_IN_A_ROUND ? count : MOST_IN_A_ROUND;
    search->is_complete = !count;
    inner->round_end = inner->taken + count;

    size_t threads = count / LEAST_FOR_A_THREAD;
    threads = threads < search->options.threads ? threads : search->options.threads;
    if (threads < 2) {
        work_on_level(inner->workers);
    } else {
        arena *scratch = arena_open_scratch(inner->workers->budget);
        budget_share *shares = arena_array(scratch, budget_share, threads);
        for (size_t i = 0; i < threads; i++)
            shares[i] = (budget_share){inner->workers[i].budget, &inner->workers[i]};
        budget_run_together(shares, threads, work_on_level, &inner->is_pausing);
        arena_close(scratch);
    }
    inner->taken = inner->taken < inner->round_end ? inner->taken : inner->round_end;
}

static void advance_depth_first(reach *search)
{
    worker *own = search->inner->workers;
    index_vec *stack = &own->found;
    for (size_t i = 0; i < MOST_IN_A_ROUND && stack->count && !is_pausing(search->inner); i++) {
        size_t below = stack->count - 1;
        expand(own, vec_pop(stack));
        while (search->options.order == SEARCH_RANDOM_DEPTH_FIRST && below + 1 < stack->count) {
            size_t other = below + random_below(&own->random, stack->count - below);
            handle moved = stack->items[other];
            stack->items[other] = stack->items[below];
            stack->items[below++] = moved;
        }
    }
    search->is_complete = !stack->count;
}

void reach_advance(reach *search)
{
    if (search->inner->lossy) {
        lossy_advance(search->inner->lossy);
        return;
    }
    search->inner->is_pausing = false;
    if (search->options.order == SEARCH_BREADTH_FIRST)
        advance_breadth_first(search);
    else
        advance_depth_first(search);
    store_tidy(search->graph->store);
    search->explored = search->stored = 0;
    for (unsigned i = 0; i < search->options.threads; i++) {
        const worker *each = &search->inner->workers[i];
        note_sighting(&search->fault, each->fault);
        search->explored += each->explored;
        search->stored += each->stored;
    }
    arena_budget(search->inner->arena)->progress.nodes = search->stored;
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
    if (options->store == STORE_BIT_STATE) {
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
        each->receiver = (receiver){add_successor, add_fault, each, .delays = true};
    }
    arena_defer(arena, dismiss_workers, made);
    hire(made->inner->workers);
    explorer_start(made->inner->workers->explorer, &made->inner->workers->receiver);
    return made;
}

void reach_add_path(const reach *search, handle node, uint32_t last, arena *arena,
                    index_vec *actions)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    VEC(const reach_node *) nodes = {0};
    for (; node; node = vec_last(&nodes)->parent)
        vec_push(scratch, &nodes, reach_node_at(search, node));
    size_t first = actions->count;
    const uint8_t **renamings = arena_array(scratch, const uint8_t *, nodes.count);
    for (size_t i = 0; nodes.count; i++) {
        const reach_node *at = vec_pop(&nodes);
        renamings[i] = at->renaming;
        if (at->parent)
            vec_push(arena, actions, at->action);
    }
    if (last != NO_ACTION)
        vec_push(arena, actions, last);
    if (search->options.symmetry && actions->count > first)
        symmetry_restore(search->options.symmetry, arena_budget(arena), renamings,
                         actions->items + first, actions->count - first);
    arena_close(scratch);
}

void reach_each_stored(const reach *search, bool (*visit)(void *context, const reach_node *at),
                       void *context)
{
    arena *scratch = arena_open_scratch(arena_budget(search->inner->arena));
    index_vec states = store_table_list(scratch, search->graph->states);
    bool goes_on = true;
    for (size_t i = 0; i < states.count && goes_on; i++)
        for (handle node, place = 0;
             goes_on && (node = shelf_node(search->graph, states.items[i], place)); place++)
            goes_on = visit(context, reach_node_at(search, node));
    arena_close(scratch);
}
