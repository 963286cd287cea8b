/* Where the searches of one abstraction keep their discrete states and zones, each once. */
#pragma once

#include "engine/timed/explorer.h"
#include "store/store.h"

typedef struct {
    abstraction abstraction;
    const packing *packing;
    store *store;
    store_table *states, *zones;
} zone_graph;

static inline zone_graph zone_graph_new(arena *arena, abstraction by, const packing *packing,
                                        unsigned threads)
{
    store *kept = store_new(arena, threads > 1);
    return (zone_graph){by, packing, kept, store_table_new(arena, kept),
                        store_table_new(arena, kept)};
}

static inline keyed_record *graph_record(const zone_graph *graph, handle record)
{
    return store_at(graph->store, record);
}

static inline const compact_zone *graph_zone(const zone_graph *graph, handle zone)
{
    return (const compact_zone *)graph_record(graph, zone)->key;
}

static inline void graph_load(const zone_graph *graph, explorer *into, handle state, handle zone)
{
    explorer_load(into, (const uint32_t *)graph_record(graph, state)->key, graph_zone(graph, zone));
}

/* The discrete state of the explorer's successor. */
static inline handle graph_add_state(zone_graph *graph, store_cursor *cursor, const explorer *from)
{
    successor *next = from->next;
    size_t bytes = packing_words(graph->packing) * sizeof(uint32_t);
    if (!next->state)
        next->state = store_intern(cursor, graph->states, next->packed, bytes, next->hash);
    return next->state;
}

static inline handle graph_add_zone(zone_graph *graph, store_cursor *cursor, explorer *from,
                                    zone added)
{
    size_t bytes = explorer_compact(from, added);
    return store_intern(cursor, graph->zones, from->compact, bytes,
                        store_hash(from->compact, bytes));
}

/* The first step that was seen to meet a run-time error, or a gap in what Kripke knows. */
typedef struct {
    const code_fault *site; /* NULL for none */
    uint32_t node;
    action_id action;
} sighting;

/* A true error is worth more than a gap. Either may be NULL. */
static inline bool outweighs(const code_fault *site, const code_fault *known)
{
    return site && (!known || (is_gap(known) && !is_gap(site)));
}

static inline void note_sighting(sighting *first, sighting seen)
{
    if (outweighs(seen.site, first->site))
        *first = seen;
}
