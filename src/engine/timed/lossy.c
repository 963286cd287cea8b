#include "engine/timed/lossy.h"

#include <string.h>

#include "base/random.h"
#include "base/stress.h"
#include "engine/timed/reach_parts.h"

enum {
    MOST_TABLE_BYTES = 1 << 28,
    BITS_PER_ZONE = 3,
    ROUND_EFFORT = UNLESS_STRESSED(1 << 16, 64),
    SHORTEST_WALK = UNLESS_STRESSED(32, 2),
};

/* Its packed state and its zone are in `words`, from `first` on. */
typedef struct {
    size_t first, depth;
    action_id action;
} waiting;

struct lossy_search {
    arena *arena;
    reach *results;
    explorer *explorer;
    store_cursor cursor;
    receiver receiver;
    uint8_t *table; /* NULL for walks */
    uint64_t bit_count;
    VEC(waiting) stack;
    index_vec words;
    action_ids trail; /* those that led to the zone being expanded, after one for the start */
    handle spare;     /* the node that stands for that zone */
    bool is_sighted;

    /* A walk keeps the first zones at the bottom of the stack, and above them its next one. */
    random_source random;
    size_t start_count;
    uint64_t walks, successors;
};

static bool is_new(lossy_search *search, const uint32_t *words, size_t count)
{
    uint64_t hash = store_hash(words, count * sizeof *words);
    bool is_new = false;
    for (int i = 0; i < BITS_PER_ZONE; i++, hash = scramble(hash + 1)) {
        uint64_t bit = hash % search->bit_count;
        is_new |= !(search->table[bit / 8] >> bit % 8 & 1);
        search->table[bit / 8] |= 1 << bit % 8;
    }
    return is_new;
}

/* Each successor is as likely as any other to be the one that stays. */
static bool is_chosen(lossy_search *search)
{
    if (random_below(&search->random, ++search->successors))
        return false;
    if (search->stack.count > search->start_count)
        search->words.count = vec_pop(&search->stack).first;
    return true;
}

static void add_piece(void *context, action_id action, zone piece)
{
    lossy_search *search = context;
    explorer *from = search->explorer;
    if (search->start_count && !is_chosen(search))
        return;
    explorer_abstract(from, piece);
    size_t bytes = explorer_compact(from, piece), packed = packing_words(from->packing);
    size_t first = search->words.count, count = packed + (bytes + 3) / 4;
    vec_reserve(search->arena, &search->words, first + count);
    uint32_t *words = search->words.items + first;
    words[count - 1] = 0;
    memcpy(words, from->next->packed, packed * sizeof *words);
    memcpy(words + packed, from->compact, bytes);
    if (search->table && !is_new(search, words, count))
        return;
    search->words.count += count;
    search->results->counts.stored += search->table != NULL;
    vec_push(search->arena, &search->stack, (waiting){first, search->trail.count, action});
}

static void add_successor(void *context, action_id action, zone reached)
{
    lossy_search *search = context;
    explorer_split(search->explorer, reached, action, add_piece, search);
}

static void add_fault(void *context, action_id action, const mishap *met)
{
    lossy_search *search = context;
    sighting *first = &search->results->fault;
    note_sighting(first, (sighting){met->site, search->spare, action});
    search->is_sighted |= first->node == search->spare;
}

/* Gives the spare node its ancestors, since someone has kept it. */
static void keep_trail(lossy_search *search)
{
    handle node = search->spare;
    for (size_t depth = search->trail.count; depth > 1; depth--) {
        reach_node *at = reach_node_at(search->results, node);
        action_id taken = search->trail.items[depth - 1];
        at->marks = reach_marks(origin_of(search->results, taken));
        write_tail(search->results, at->tail, search->explorer->renaming, taken);
        at->parent = node = store_allocate(&search->cursor, node_bytes(search->results));
    }
    search->spare = store_allocate(&search->cursor, node_bytes(search->results));
}

/* Every other walk is twice as long, every fourth four times, and so on. */
static waiting take_next(lossy_search *search)
{
    search->successors = 0;
    if (search->stack.count > search->start_count) {
        waiting next = vec_pop(&search->stack);
        search->words.count = next.first;
        if (search->table || next.depth < (uint64_t)SHORTEST_WALK << __builtin_ctzll(search->walks))
            return next;
    }
    search->walks++;
    return search->stack.items[random_below(&search->random, search->start_count)];
}

static void expand_next(lossy_search *search)
{
    const reach_options *options = &search->results->options;
    explorer *at = search->explorer;
    waiting next = take_next(search);
    search->trail.count = next.depth;
    vec_push(search->arena, &search->trail, next.action);
    const uint32_t *words = search->words.items + next.first;
    explorer_load(at, words, (const compact_zone *)(words + packing_words(at->packing)));
    explorer_open(at);
    budget_spend(at->budget, 1);
    search->results->counts.explored++;
    search->is_sighted = options->visit(options->context, 0, at, search->spare) == VISIT_PAUSE;
    explorer_expand(at, at->zone, &search->receiver);
    if (search->is_sighted)
        keep_trail(search);
}

void lossy_advance(lossy_search *search)
{
    search->is_sighted = false;
    const budget *budget = search->explorer->budget;
    for (uint64_t end = budget->effort + ROUND_EFFORT;
         budget->effort < end && search->stack.count && !search->is_sighted;)
        expand_next(search);
    search->results->is_complete = !search->stack.count;
}

lossy_search *lossy_new(arena *arena, reach *results)
{
    zone_graph *graph = results->graph;
    size_t bytes = budget_memory_left(arena_budget(arena)) / 2 + 1;
    bytes = bytes < MOST_TABLE_BYTES ? bytes : MOST_TABLE_BYTES;
    bool walks = results->options.store == STORE_NOTHING;
    lossy_search *made = arena_new(arena, lossy_search);
    *made = (lossy_search){
        arena,
        results,
        explorer_new(arena, &graph->abstraction, graph->packing, results->options.own),
        .cursor = {.store = graph->store, .budget = arena_budget(arena)},
        .receiver = {add_successor, add_fault, made, .delays = true},
        .table = walks ? NULL : arena_array(arena, uint8_t, bytes),
        .bit_count = 8 * (uint64_t)bytes};
    explorer_start(made->explorer, &made->receiver);
    made->start_count = walks ? made->stack.count : 0;
    made->spare = store_allocate(&made->cursor, node_bytes(results));
    return made;
}
