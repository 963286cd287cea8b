/* A reader may see an array as it changes, and then miss a node or pair it with the wrong sketch.
 * That costs only a second look under the lock, since any node that was ever there may cover. */
#include "engine/timed/shelf.h"

enum {
    FIRST_CAPACITY = 3
};

/* The sketches are followed by as many handles. */
typedef struct {
    handle no_state; /* 0, where a node has its state */
    uint32_t capacity;
    _Atomic uint32_t count, additions;
    _Atomic uint64_t sketches[];
} rack;

#define PEEK(place) atomic_load_explicit(&(place), memory_order_acquire)
#define POST(place, value) atomic_store_explicit(&(place), value, memory_order_release)

static _Atomic handle *nodes_of(rack *of)
{
    return (_Atomic handle *)(of->sketches + of->capacity);
}

static size_t bytes_for(uint32_t capacity)
{
    return sizeof(rack) + capacity * (sizeof(uint64_t) + sizeof(handle));
}

/* NULL if `top` is a lone node, or none. */
static rack *rack_at(const zone_graph *graph, handle top)
{
    handle *first = top ? store_at(graph->store, top) : NULL;
    return first && !*first ? (rack *)first : NULL;
}

static const compact_zone *zone_of(const zone_graph *graph, handle node)
{
    return graph_zone(graph, ((const reach_node *)store_at(graph->store, node))->zone);
}

uint64_t shelf_version(const zone_graph *graph, handle state)
{
    handle top = PEEK(graph_record(graph, state)->note);
    rack *many = rack_at(graph, top);
    return (uint64_t)(many ? PEEK(many->additions) : 0) << 32 | top;
}

handle shelf_node(const zone_graph *graph, handle state, uint32_t place)
{
    handle top = PEEK(graph_record(graph, state)->note);
    rack *many = rack_at(graph, top);
    if (!many)
        return place ? 0 : top;
    return place < PEEK(many->count) ? PEEK(nodes_of(many)[place]) : 0;
}

bool shelf_covers(const zone_graph *graph, handle state, explorer *from)
{
    handle top = PEEK(graph_record(graph, state)->note);
    rack *many = rack_at(graph, top);
    if (!many)
        return top && compact_covers(zone_of(graph, top), from->floor);
    uint64_t needed = zone_sketch(from->floor);
    uint32_t count = PEEK(many->count);
    from->budget->effort += count / 16;
    while (count--)
        if (!(needed & ~atomic_load_explicit(&many->sketches[count], memory_order_relaxed)) &&
            compact_covers(zone_of(graph, PEEK(nodes_of(many)[count])), from->floor))
            return true;
    return false;
}

/* ---- Under the lock ---- */

static bool displaces(const zone_graph *graph, const shelving *added, handle node)
{
    if (!compact_is_within(zone_of(graph, node), added->zone))
        return false;
    added->on_covered(added->context, store_at(graph->store, node));
    return true;
}

static void put(rack *to, uint32_t place, uint64_t sketch, handle node)
{
    POST(to->sketches[place], sketch);
    POST(nodes_of(to)[place], node);
}

static void append(rack *to, uint64_t sketch, handle node)
{
    put(to, to->count, sketch, node);
    POST(to->count, to->count + 1);
    POST(to->additions, to->additions + 1);
}

static void remove_covered(const zone_graph *graph, rack *from, const shelving *added,
                           uint64_t sketch)
{
    for (uint32_t place = from->count; place--;) {
        if (atomic_load_explicit(&from->sketches[place], memory_order_relaxed) & ~sketch ||
            !displaces(graph, added, nodes_of(from)[place]))
            continue;
        uint32_t last = from->count - 1;
        put(from, place, from->sketches[last], nodes_of(from)[last]);
        POST(from->count, last);
    }
}

static uint32_t next_capacity(const rack *outgrown)
{
    return outgrown ? 2 * outgrown->capacity : FIRST_CAPACITY;
}

/* Returns what the state's note is to name. The cursor has room for a larger rack. */
static handle place_node(zone_graph *graph, store_cursor *cursor, explorer *from, handle top,
                         const shelving *added)
{
    rack *many = rack_at(graph, top);
    if (!many && (!top || displaces(graph, added, top)))
        return added->node;
    uint64_t sketch = zone_sketch(added->zone);
    if (many)
        remove_covered(graph, many, added, sketch);
    if (many && many->count < many->capacity) {
        append(many, sketch, added->node);
        return top;
    }
    handle made = store_allocate(cursor, bytes_for(next_capacity(many)));
    rack *larger = store_at(graph->store, made);
    larger->capacity = next_capacity(many);
    for (uint32_t place = 0; many && place < many->count; place++)
        append(larger, many->sketches[place], nodes_of(many)[place]);
    if (!many) {
        from->floor.size = added->zone.size;
        compact_expand(from->floor, zone_of(graph, top));
        append(larger, zone_sketch(from->floor), top);
    }
    append(larger, sketch, added->node);
    return made;
}

bool shelf_add(zone_graph *graph, store_cursor *cursor, explorer *from, const shelving *added)
{
    handle state = ((const reach_node *)store_at(graph->store, added->node))->state, top;
    keyed_record *record = graph_record(graph, state);
    for (;;) {
        top = PEEK(record->note);
        store_reserve(cursor, bytes_for(next_capacity(rack_at(graph, top))));
        store_lock(graph->store, state);
        if (PEEK(record->note) == top)
            break;
        store_unlock(graph->store, state);
    }
    bool is_late = shelf_version(graph, state) != added->version;
    if (is_late) {
        explorer_find_floor(from, &from->there, added->zone);
        is_late = shelf_covers(graph, state, from);
    }
    if (!is_late)
        POST(record->note, place_node(graph, cursor, from, top, added));
    store_unlock(graph->store, state);
    return !is_late;
}
