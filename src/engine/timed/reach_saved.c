/* What a checkpoint holds of a search: its zones, and then its nodes. A node goes by the handle
 * that it had, which is only a name there. Shelves and queues are made anew from the nodes' flags.
 */
#include <stdlib.h>

#include "base/stress.h"
#include "engine/timed/reach_parts.h"

enum {
    NAMES_AT_ONCE = UNLESS_STRESSED(1 << 16, 4)
};

/* It is followed by the tail and, if it has a zone, by the discrete state. */
typedef struct {
    handle name, parent;
    uint32_t marks;
    uint32_t zone; /* counted from 1; or 0 for a node that is covered, and only an ancestor */
} saved_node;

static size_t key_bytes(const reach *search)
{
    return packing_words(search->graph->packing) * sizeof(uint32_t);
}

static size_t bytes_of_bounds(const compact_zone *of)
{
    return (size_t)of->size * of->size * of->width;
}

/* ---- Writing ---- */

/* Leaves the number of each in its note. */
static void write_zones(checkpoint_file *to, const reach *search)
{
    arena *scratch = arena_open_scratch(search->inner->workers->budget);
    index_vec zones = store_table_list(scratch, search->graph->zones);
    checkpoint_put_number(to, zones.count);
    for (size_t i = 0; i < zones.count; i++) {
        const compact_zone *each = graph_zone(search->graph, zones.items[i]);
        graph_record(search->graph, zones.items[i])->note = (uint32_t)i + 1;
        checkpoint_put(to, each, sizeof *each + bytes_of_bounds(each));
    }
    arena_close(scratch);
}

static void write_node(checkpoint_file *to, const reach *search, handle node)
{
    const reach_node *at = reach_node_at(search, node);
    saved_node made = {node, at->parent, at->marks, 0};
    if (!reach_node_has(at, NODE_IS_COVERED))
        made.zone = graph_record(search->graph, at->zone)->note;
    checkpoint_put(to, &made, sizeof made);
    checkpoint_put(to, at->tail, tail_bytes(search));
    if (made.zone)
        checkpoint_put(to, graph_record(search->graph, at->state)->key, key_bytes(search));
}

void reach_write(checkpoint_file *to, reach *search)
{
    const struct reach_inner *inner = search->inner;
    const worker *end = inner->workers + search->options.threads;
    uint64_t nodes = 0, explored = 0, wasted = 0;
    for (const worker *each = inner->workers; each < end; each++) {
        nodes += each->added.count;
        explored += each->explored;
        wasted += each->wasted;

        /* A stop may have come in the middle of it. */
        if (search->stop != STOP_NONE && each->expanding)
            reach_node_at(search, each->expanding)->marks &= ~(uint32_t)NODE_IS_EXPANDED;
    }
    uint64_t head[] = {explored, wasted, inner->is_level_odd, inner->ranking != NULL};
    checkpoint_put(to, head, sizeof head);
    write_zones(to, search);
    checkpoint_put_number(to, nodes);
    for (const worker *each = inner->workers; each < end; each++)
        vec_each (node, &each->added)
            write_node(to, search, *node);
}

/* ---- Reading ---- */

static index_vec read_zones(checkpoint_file *from, arena *arena, worker *own)
{
    explorer *by = own->explorer;
    size_t most = by->composer->blueprint->network->clocks.count + 1;
    index_vec zones = {0};
    for (uint64_t left = checkpoint_get_number(from); left; left--) {
        checkpoint_get(from, by->compact, sizeof *by->compact);
        budget_require(own->budget,
                       by->compact->size <= most && by->compact->width <= sizeof(bound),
                       "a saved zone is too large");
        checkpoint_get(from, by->compact->bounds, bytes_of_bounds(by->compact));
        zone read = {by->moved.bounds, by->compact->size};
        compact_expand(read, by->compact);
        vec_push(arena, &zones, graph_add_zone(own->search->graph, &own->cursor, by, read));
    }
    return zones;
}

static void note_displaced(void *context, handle node)
{
    (void)node;
    ((worker *)context)->stored--;
}

static void shelve_again(worker *own, handle node, const uint32_t *key)
{
    reach *search = own->search;
    struct reach_inner *inner = search->inner;
    zone_graph *graph = search->graph;
    reach_node *at = reach_node_at(search, node);
    at->state = store_intern(&own->cursor, graph->states, key, key_bytes(search),
                             store_hash(key, key_bytes(search)));
    zone kept = {own->explorer->moved.bounds, graph_zone(graph, at->zone)->size};
    compact_expand(kept, graph_zone(graph, at->zone));

    /* At version 0 the shelf was empty, so any zone that has come since is looked at. */
    own->stored += shelf_add(graph, &graph_record(graph, at->state)->note, &own->cursor,
                             own->explorer, &(shelving){node, kept, NULL, 0, note_displaced, own});
    if (reach_node_has(at, NODE_IS_EXPANDED))
        return;
    if (inner->ranking) {
        explorer_aim(own->explorer, key);
        vec_push(own->arena, &own->ranks,
                 rank_of(inner->ranking, own->explorer->next->arrival->state));
    }
    if (search->options.order == SEARCH_BREADTH_FIRST && !inner->ranking &&
        reach_node_has(at, NODE_IS_ON_ODD_LEVEL) == inner->is_level_odd)
        vec_push(inner->arena, &inner->level, node);
    else
        vec_push(own->arena, &own->found, node);
}

static int by_name(const void *left, const void *right)
{
    const alias *first = left, *second = right;
    return (first->name > second->name) - (first->name < second->name);
}

static alias_vec read_nodes(checkpoint_file *from, arena *arena, worker *own,
                            const index_vec *zones)
{
    const reach *search = own->search;
    uint32_t *key = arena_allocate(arena, 1, key_bytes(search));
    alias_vec aliases = {0};
    for (uint64_t left = checkpoint_get_number(from); left; left--) {
        saved_node read;
        checkpoint_get(from, &read, sizeof read);
        budget_require(own->budget, read.zone <= zones->count, "a saved node lacks its zone");
        handle node = store_allocate(&own->cursor, node_bytes(search));
        vec_push(own->arena, &own->added, node);
        vec_push(arena, &aliases, (alias){read.name, node});
        reach_node *made = reach_node_at(search, node);
        made->parent = read.parent;
        atomic_init(&made->marks, read.marks);
        checkpoint_get(from, made->tail, tail_bytes(search));
        if (!read.zone)
            continue;
        made->zone = zones->items[read.zone - 1];
        checkpoint_get(from, key, key_bytes(search));
        shelve_again(own, node, key);
    }
    if (aliases.count)
        qsort(aliases.items, aliases.count, sizeof(alias), by_name);
    return aliases;
}

handle reach_node_named(const reach *search, const alias_vec *aliases, handle name)
{
    if (!name)
        return 0;
    const alias *found = aliases->count ? bsearch(&(alias){name, 0}, aliases->items, aliases->count,
                                                  sizeof(alias), by_name)
                                        : NULL;
    budget_require(search->inner->workers->budget, found, "a saved node lacks its parent");
    return found->node;
}

/* Each rank asks the others what the parents of some of its nodes are now called. */
static void link_to_parents(const reach *search, const alias_vec *aliases, const handle *nodes,
                            size_t count, const handle **answers)
{
    fleet *among = search->options.fleet;
    for (size_t i = 0; i < count; i++) {
        const reach_node *at = reach_node_at(search, nodes[i]);
        fleet_post(among, rank_of_parent(search, at), &at->parent, sizeof(handle));
    }
    fleet_send(among);
    const kripke_message *all = fleet_receive(among);
    for (unsigned rank = 0; rank < among->count; rank++) {
        for (size_t i = 0; i < all[rank].size / sizeof(handle); i++) {
            handle node = reach_node_named(search, aliases, ((const handle *)all[rank].data)[i]);
            fleet_post(among, rank, &node, sizeof node);
        }
    }
    fleet_send(among);
    all = fleet_receive(among);
    for (unsigned rank = 0; rank < among->count; rank++)
        answers[rank] = all[rank].data;
    for (size_t i = 0; i < count; i++) {
        reach_node *at = reach_node_at(search, nodes[i]);
        at->parent = *answers[rank_of_parent(search, at)]++;
    }
}

alias_vec reach_read(checkpoint_file *from, arena *arena, reach *search)
{
    worker *own = search->inner->workers;
    own->explored = checkpoint_get_number(from);
    own->wasted = checkpoint_get_number(from);
    search->inner->is_level_odd = checkpoint_get_number(from);
    if (checkpoint_get_number(from))
        reach_go_by_ranks(search);
    index_vec zones = read_zones(from, arena, own);
    alias_vec aliases = read_nodes(from, arena, own, &zones);
    store_tidy(search->graph->store);

    const handle **answers = arena_array(arena, const handle *, search->inner->ranks);
    uint64_t most = fleet_greatest(search->options.fleet, own->added.count);
    for (size_t first = 0; first < most; first += NAMES_AT_ONCE) {
        size_t left = first < own->added.count ? own->added.count - first : 0;
        link_to_parents(search, &aliases, left ? own->added.items + first : NULL,
                        left < NAMES_AT_ONCE ? left : NAMES_AT_ONCE, answers);
    }
    return aliases;
}
