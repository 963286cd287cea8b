/* Zones on their way to the ranks that own their discrete states. */
#include <string.h>

#include "base/stress.h"
#include "engine/timed/reach_parts.h"

enum {
    LEAST_COPY_BYTES = UNLESS_STRESSED(1 << 20, 1 << 8),
    COPY_BYTES_PER_BUCKET = 64,
    MOST_COPIES_READ = 8,
    TAG_BITS = 16,
    BYTES_AHEAD = 512, /* of the end of the ring, that are being fetched */

    LETTERS_AT_ONCE = UNLESS_STRESSED(256, 2),
    LETTERS_ABREAST = UNLESS_STRESSED(16, 2),
};

typedef struct letter {
    handle parent;
    uint32_t origin;
    uint32_t key[]; /* and then a node's tail and the zone, each from the start of a word */
} letter;

/* A worker keeps its latest letters in a ring, so as not to send a zone that one of them covers. A
 * place counts all the bytes that were ever written there. */
typedef struct {
    uint64_t earlier; /* the place of the last copy with the same bucket and tag */
} copy;

typedef VEC(char) mailbag;

struct desk {
    mailbag *bags; /* by rank */
    size_t key_bytes, head_bytes;
    char *ring;
    size_t ring_bytes; /* a power of two; the last copy runs on beyond it */
    uint64_t end;
    uint64_t *buckets; /* a place, above some bits of the hash: a miss reads nothing of the ring */
};

static size_t rounded_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static uint64_t *bucket_of(const struct desk *at, uint64_t hash)
{
    return &at->buckets[hash & (at->ring_bytes / COPY_BYTES_PER_BUCKET - 1)];
}

/* Fetching both costs less than a branch on the owner. */
static void prefetch(void *context, uint64_t hash)
{
    const worker *own = context;
    store_prefetch(own->search->graph->states, hash);
    __builtin_prefetch(bucket_of(own->desk, hash));
}

void mail_open_desk(worker *own)
{
    arena *arena = own->arena;
    const reach *search = own->search;
    struct desk *made = arena_new(arena, struct desk);
    made->bags = arena_array(arena, mailbag, search->inner->ranks);
    made->key_bytes = packing_words(search->graph->packing) * sizeof(uint32_t);
    made->head_bytes =
        rounded_up(sizeof(letter) + made->key_bytes + tail_bytes(search), sizeof(uint32_t));
    size_t clocks = search->graph->abstraction.model->plan->network->clocks.count;
    size_t longest = 2 * sizeof(copy) + made->head_bytes + compact_room((uint32_t)clocks + 1);
    for (made->ring_bytes = LEAST_COPY_BYTES; made->ring_bytes < longest;)
        made->ring_bytes *= 2;
    made->ring = arena_allocate(arena, 1, made->ring_bytes + longest);
    made->buckets = arena_array(arena, uint64_t, made->ring_bytes / COPY_BYTES_PER_BUCKET);
    made->end = made->ring_bytes + sizeof(copy); /* so that place 0 is long past */
    own->desk = made;
    own->explorer->prefetch = prefetch;
    own->explorer->prefetch_context = own;
}

static const compact_zone *zone_in(const struct desk *at, const letter *read)
{
    return (const compact_zone *)((const char *)read + at->head_bytes);
}

static size_t bytes_of(const struct desk *at, const letter *read)
{
    return at->head_bytes + rounded_up(compact_bytes(zone_in(at, read)), sizeof(uint32_t));
}

/* ---- Sending ---- */

static copy *copy_at(const struct desk *at, uint64_t place)
{
    return (copy *)(at->ring + (place & (at->ring_bytes - 1)));
}

static bool has_sent_cover(const struct desk *at, explorer *from, uint64_t place, zone piece)
{
    const successor *next = from->next;
    bool has_floor = false;
    for (int i = 0; i < MOST_COPIES_READ && at->end - place <= at->ring_bytes; i++) {
        const copy *kept = copy_at(at, place);
        const letter *sent = (const letter *)(kept + 1);
        place = kept->earlier;
        if (memcmp(sent->key, next->packed, at->key_bytes) != 0)
            continue;
        if (!has_floor)
            explorer_find_floor(from, &next->frame, piece);
        has_floor = true;
        if (compact_covers(zone_in(at, sent), from->floor))
            return true;
    }
    return false;
}

void mail_piece(void *context, action_id action, zone piece)
{
    worker *own = context;
    struct desk *at = own->desk;
    explorer *from = own->explorer;
    uint64_t hash = from->next->hash;
    uint64_t *bucket = bucket_of(at, hash);
    uint16_t tag = (uint16_t)(hash >> (64 - TAG_BITS));
    uint64_t latest = (uint16_t)*bucket == tag ? *bucket >> TAG_BITS : 0;
    if (has_sent_cover(at, from, latest, piece))
        return;
    __builtin_prefetch(copy_at(at, at->end + BYTES_AHEAD), 1);
    size_t zone_bytes = explorer_compact(from, piece);

    copy *kept = copy_at(at, at->end);
    *kept = (copy){latest};
    letter *made = (letter *)(kept + 1);
    *made = (letter){own->expanding, origin_of(own->search, action)};
    memcpy(made->key, from->next->packed, at->key_bytes);
    write_tail(own->search, (uint8_t *)made->key + at->key_bytes, from->renaming, action);
    memcpy((char *)made + at->head_bytes, from->compact, zone_bytes);
    size_t bytes = at->head_bytes + rounded_up(zone_bytes, sizeof(uint32_t));
    *bucket = at->end << TAG_BITS | tag;
    at->end += sizeof(copy) + rounded_up(bytes, sizeof(uint64_t));

    mailbag *bag = &at->bags[owner_of(own->search, hash)];
    vec_reserve(own->arena, bag, bag->count + bytes);
    memcpy(bag->items + bag->count, made, bytes);
    bag->count += bytes;
}

bool mail_is_waiting(const worker *at)
{
    for (unsigned rank = 0; at->desk && rank < at->search->inner->ranks; rank++)
        if (at->desk->bags[rank].count)
            return true;
    return false;
}

void mail_post(worker *from, unsigned to)
{
    if (!from->desk)
        return;
    mailbag *bag = &from->desk->bags[to];
    fleet_post(from->search->options.fleet, to, bag->items, bag->count);
    bag->count = 0;
}

/* ---- Receiving ---- */

/* Most zones turn out to be covered, so it is left to the receiver to widen them. */
static void store_letter(worker *own, const letter *read, handle state)
{
    const compact_zone *sent = zone_in(own->desk, read);
    zone piece = {own->explorer->moved.bounds, sent->size};
    compact_expand(piece, sent);
    explorer_aim(own->explorer, read->key);
    own->explorer->next->state = state;
    const uint8_t *tail = (const uint8_t *)read->key + own->desk->key_bytes;
    reach_add_piece(
        own, piece,
        (descent){read->parent, read->origin, action_in(own->search, read->origin, tail), tail});
}

/* A few letters take each step together, so that they wait for memory together. */
static void store_abreast(worker *own, const delivery *all, size_t count)
{
    zone_graph *graph = own->search->graph;
    handle states[LETTERS_ABREAST];
    for (size_t i = 0; i < count; i++)
        store_prefetch(graph->states, all[i].hash);
    for (size_t i = 0; i < count; i++)
        states[i] = store_intern(&own->cursor, graph->states, all[i].letter->key,
                                 own->desk->key_bytes, all[i].hash);
    for (size_t i = 0; i < count; i++)
        shelf_prefetch(graph, &graph_record(graph, states[i])->note);
    for (size_t i = 0; i < count; i++)
        store_letter(own, all[i].letter, states[i]);
}

static void store_letters(void *argument)
{
    worker *own = argument;
    struct reach_inner *inner = own->search->inner;
    size_t count = inner->deliveries.count;
    for (size_t i; (i = atomic_fetch_add(&inner->delivered, LETTERS_AT_ONCE)) < count;)
        for (size_t end = i + LETTERS_AT_ONCE; i < end && i < count; i += LETTERS_ABREAST)
            store_abreast(own, inner->deliveries.items + i,
                          count - i < LETTERS_ABREAST ? count - i : LETTERS_ABREAST);
}

void mail_store(reach *search, const kripke_message *mail)
{
    struct reach_inner *inner = search->inner;
    const struct desk *at = inner->workers->desk;
    inner->deliveries.count = 0;
    inner->delivered = 0;
    for (const kripke_message *each = mail; each < mail + inner->ranks; each++) {
        for (size_t place = 0; place < each->size;) {
            const letter *read = (const letter *)((const char *)each->data + place);
            vec_push(inner->arena, &inner->deliveries,
                     (delivery){read, store_hash(read->key, at->key_bytes)});
            place += bytes_of(at, read);
        }
    }

    /* Hiring a worker might poll the budget. */
    size_t threads = 1;
    while (threads < search->options.threads && inner->workers[threads].desk &&
           threads * LETTERS_AT_ONCE < inner->deliveries.count)
        threads++;
    reach_run_workers(search, threads, store_letters);
}
