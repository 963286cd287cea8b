/* What becomes of a successor: it is covered, or shelved and scheduled, or sent to its rank. */
#include "engine/timed/reach_parts.h"

static void note_covered(void *context, handle node)
{
    worker *own = context;
    reach_node *covered = reach_node_at(own->search, node);
    own->stored--;
    if (reach_node_has(covered, NODE_IS_EXPANDED)) {
        own->overtakes = true;
        own->wasted++;
    }
    if (!own->search->options.keeps_distances ||
        reach_node_has(covered, NODE_IS_ON_ODD_LEVEL) != own->search->inner->is_level_odd)
        set_flag(covered, NODE_IS_COVERED);
}

typedef struct {
    worker *worker;
    zone piece;
} widening;

static bool widen_to_hull(void *context, handle other)
{
    const widening *work = context;
    const reach *search = work->worker->search;
    zone known = {work->worker->explorer->spare_zone.bounds, work->piece.size};
    compact_expand(known, graph_zone(search->graph, reach_node_at(search, other)->zone));
    zone_hull(work->piece, known);
    return false;
}

/* A zone that covers an expanded one has successors that cover that one's. Expanding it at once
 * catches those before they spread (Herbreteau and Tran). */
static void schedule(worker *own, handle node)
{
    const reach_options *options = &own->search->options;
    const ranking *ranked = own->search->inner->ranking;
    bool goes_by_levels = options->order == SEARCH_BREADTH_FIRST && !ranked;
    if (ranked)
        vec_push(own->arena, &own->ranks, rank_of(ranked, own->explorer->next->arrival->state));
    if (own->overtakes && goes_by_levels && !options->keeps_distances)
        vec_push(own->arena, &own->overtaking, node);
    else
        vec_push(own->arena, &own->found, node);
}

static handle make_node(worker *own, handle state, zone piece, descent from)
{
    reach *search = own->search;
    handle stored = graph_add_zone(search->graph, &own->cursor, own->explorer, piece);
    handle node = store_allocate(&own->cursor, node_bytes(search));
    reach_node *made = reach_node_at(search, node);
    write_tail(search, made->tail, from.renaming, from.action);
    made->state = state;
    made->zone = stored;
    made->parent = from.parent;
    atomic_init(&made->marks, reach_marks(from.origin) |
                                  (search->inner->is_level_odd ? 0 : NODE_IS_ON_ODD_LEVEL));
    return node;
}

void reach_add_piece(worker *own, zone piece, descent from)
{
    reach *search = own->search;
    zone_graph *graph = search->graph;
    explorer *by = own->explorer;
    handle state = graph_add_state(graph, &own->cursor, by);
    shelf *known = &graph_record(graph, state)->note;
    uint64_t version = shelf_version(graph, known);
    if (version) {
        explorer_find_floor(by, &by->next->frame, piece);
        if (shelf_covers(graph, known, by))
            return;
        if (search->options.store == STORE_CONVEX_HULL)
            shelf_each(graph, known, widen_to_hull, &(widening){own, piece});
    }
    explorer_abstract(by, piece);
    handle node = make_node(own, state, piece, from);
    own->overtakes = false;
    if (!shelf_add(graph, known, &own->cursor, by,
                   &(shelving){node, piece, &by->next->frame, version, note_covered, own}))
        return;
    own->stored++;
    schedule(own, node);
    if (search->options.fleet && search->options.fleet->checkpoints)
        vec_push(own->arena, &own->added, node);
}

static void add_piece(void *context, action_id action, zone piece)
{
    worker *own = context;
    reach_add_piece(
        own, piece,
        (descent){own->expanding, origin_of(own->search, action), action, own->explorer->renaming});
}

static void add_successor(void *context, action_id action, zone reached)
{
    worker *own = context;
    explorer_split(own->explorer, reached, action, add_piece, own);
}

static void add_or_mail_successor(void *context, action_id action, zone reached)
{
    worker *own = context;
    bool is_here = owner_of(own->search, own->explorer->next->hash) == own->search->inner->own_rank;
    explorer_split(own->explorer, reached, action, is_here ? add_piece : mail_piece, own);
}

static void add_fault(void *context, action_id action, const mishap *met)
{
    worker *own = context;
    note_sighting(&own->fault, (sighting){met->site, own->expanding, action});
    own->gap = is_gap(met->site) ? met->site : own->gap;
}

receiver reach_receiver(worker *own)
{
    bool is_spread = fleet_is_spread(own->search->options.fleet);
    return (receiver){is_spread ? add_or_mail_successor : add_successor, add_fault, own,
                      .delays = true};
}
