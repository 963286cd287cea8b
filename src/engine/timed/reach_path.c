/* The way back from a node to the initial state. */
#include <string.h>

#include "engine/timed/reach_parts.h"

void reach_add_path(const reach *search, handle node, action_id last, arena *arena,
                    action_ids *actions)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    VEC(const reach_node *) nodes = {0};
    for (; node; node = vec_last(&nodes)->parent)
        vec_push(scratch, &nodes, reach_node_at(search, node));
    size_t first = actions->count;
    const uint8_t **renamings = arena_array(scratch, const uint8_t *, nodes.count);
    for (size_t i = 0; nodes.count; i++) {
        const reach_node *at = vec_pop(&nodes);
        renamings[i] = at->tail;
        if (at->parent)
            vec_push(arena, actions, action_of(search, at));
    }
    if (last != NO_ACTION)
        vec_push(arena, actions, last);
    if (search->options.symmetry && actions->count > first)
        symmetry_restore(search->options.symmetry, arena_budget(arena), renamings,
                         actions->items + first, actions->count - first);
    arena_close(scratch);
}

/* Posts to all the node and its ancestors, as far as this rank has them. */
static void tell_ancestors(const reach *search, handle node)
{
    fleet *among = search->options.fleet;
    while (node) {
        const reach_node *at = reach_node_at(search, node);
        for (unsigned rank = 0; rank < among->count; rank++)
            fleet_post(among, rank, at, node_bytes(search));
        node = rank_of_parent(search, at) == among->own ? at->parent : 0;
    }
}

handle reach_adopt(reach *search, unsigned rank, handle node)
{
    fleet *among = search->options.fleet;
    if (!fleet_is_spread(among))
        return node;
    worker *own = search->inner->workers;
    size_t bytes = node_bytes(search);
    handle adopted = 0, *link = &adopted;
    while (node) {
        if (rank == among->own)
            tell_ancestors(search, node);
        fleet_send(among);
        kripke_message told = fleet_receive(among)[rank];
        for (size_t place = 0; place < told.size; place += bytes) {
            *link = store_allocate(&own->cursor, bytes);
            vec_push(own->arena, &own->added, *link);
            reach_node *made = reach_node_at(search, *link);
            memcpy(made, (const char *)told.data + place, bytes);
            node = made->parent;
            rank = rank_of_parent(search, made);
            made->state = made->zone = 0;
            made->marks = reach_marks(origin_of(search, action_of(search, made))) | NODE_IS_COVERED;
            link = &made->parent;
        }
    }
    return adopted;
}
