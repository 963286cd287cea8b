/* What an expedition has seen, as a report: for the other ranks, or for a checkpoint. */
#include <string.h>

#include "engine/timed/expedition_parts.h"

enum {
    SAVED_FORM = 1 /* of what is saved here and in reach_saved.c */
};

typedef VEC(uint64_t) word_vec;

/* ---- Writing ---- */

typedef struct {
    arena *arena;
    word_vec words;
} report;

static void put(report *to, uint64_t number)
{
    vec_push(to->arena, &to->words, number);
}

static size_t words_for(size_t bytes)
{
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static void put_bytes(report *to, const void *bytes, size_t size)
{
    put(to, size);
    vec_reserve(to->arena, &to->words, to->words.count + words_for(size));
    if (size)
        memcpy(to->words.items + to->words.count, bytes, size);
    to->words.count += words_for(size);
}

/* Of a site, the engine needs only what it says and whether it is a gap. */
static void put_sighting(report *to, sighting seen)
{
    put(to, seen.site != NULL);
    if (!seen.site)
        return;
    put(to, is_gap(seen.site));
    put(to, seen.node);
    put(to, seen.action);
    put_bytes(to, seen.site->message, strlen(seen.site->message) + 1);
}

static void put_watch(report *to, const watch *own, size_t measures)
{
    put(to, own->goal);
    put(to, (uint64_t)own->earliest);
    put(to, own->is_blurred);
    put_sighting(to, own->bad_query);
    put(to, own->gauges ? measures : 0);
    for (size_t i = 0; own->gauges && i < measures; i++) {
        const gauge *each = &own->gauges[i];
        put(to, each->is_endless);
        put(to, each->has_no_gap);
        put_bytes(to, each->values.items, each->values.count * sizeof(half_span));
    }
}

/* Of what is agreed on, or else of what this rank's workers have seen. */
static word_vec write_report(arena *arena, const party *all, const network *of, bool is_agreed)
{
    report made = {.arena = arena};
    put_sighting(&made, is_agreed ? all->fault : all->reach->fault);
    put_sighting(&made, (sighting){.site = all->reach->gap});
    put(&made, all->has_met_stopwatch);
    for (size_t i = 0; all->edge_uses && i < of->processes.count; i++)
        put_bytes(&made, (const void *)all->edge_uses[i], of->processes.items[i].edges.count);
    unsigned count = is_agreed ? 1 : all->threads;
    put(&made, count);
    for (const member *each = all->members; each < all->members + all->count; each++)
        for (unsigned i = 0; i < count; i++)
            put_watch(&made, is_agreed ? each->known : &each->watches[i],
                      each->asked->query->measures.count);
    return made.words;
}

/* ---- Reading ---- */

typedef struct {
    party *party;
    const workspace *check;
    const uint64_t *next;
    unsigned rank;            /* that wrote it */
    const alias_vec *aliases; /* if it is from a checkpoint */
} reader;

static uint64_t get(reader *from)
{
    return *from->next++;
}

static kripke_message get_bytes(reader *from)
{
    size_t size = get(from);
    from->next += words_for(size);
    return (kripke_message){from->next - words_for(size), size};
}

static handle node_here(const reader *from, handle named)
{
    return from->aliases ? reach_node_named(from->party->reach, from->aliases, named)
                         : reach_adopt(from->party->reach, from->rank, named);
}

static void merge_sighting(reader *from, sighting *into)
{
    if (!get(from))
        return;
    bool is_a_gap = get(from);
    handle node = (handle)get(from);
    action_id action = get(from);
    kripke_message text = get_bytes(from);
    code_fault site = (is_a_gap ? code_gap : code_error)((span){0}, NULL);
    if (!outweighs(&site, into->site))
        return;
    site.message = arena_copy(from->check->results, text.data, text.size);
    *into = (sighting){arena_copy(from->check->results, &site, sizeof site), node_here(from, node),
                       action};
}

static void merge_watch(reader *from, watch *into, const query *asked)
{
    arena *arena = from->party->expedition->arena;
    handle goal = (handle)get(from);
    int64_t earliest = (int64_t)get(from);
    if (goal && (!into->goal || earliest < into->earliest)) {
        into->goal = node_here(from, goal);
        into->earliest = earliest;
    }
    into->is_blurred |= get(from);
    merge_sighting(from, &into->bad_query);
    for (size_t i = 0, count = get(from); i < count; i++) {
        if (!into->gauges)
            into->gauges = arena_array(arena, gauge, count);
        gauge told = {0};
        told.is_endless = get(from);
        told.has_no_gap = get(from);
        kripke_message spans = get_bytes(from);
        told.values.items = (half_span *)spans.data;
        told.values.count = spans.size / sizeof(half_span);
        gauge_add(arena, &into->gauges[i], &told, &asked->measures.items[i]);
    }
}

static void merge_report(reader *from)
{
    party *all = from->party;
    merge_sighting(from, &all->fault);
    sighting gap = {.site = all->reach->gap};
    merge_sighting(from, &gap);
    all->reach->gap = gap.site;
    all->has_met_stopwatch |= get(from);
    for (size_t i = 0; all->edge_uses && i < from->check->network->processes.count; i++) {
        kripke_message uses = get_bytes(from);
        for (size_t edge = 0; edge < uses.size; edge++)
            if (((const uint8_t *)uses.data)[edge] > all->edge_uses[i][edge])
                all->edge_uses[i][edge] = ((const uint8_t *)uses.data)[edge];
    }
    uint64_t count = get(from);
    for (member *each = all->members; each < all->members + all->count; each++)
        for (uint64_t i = 0; i < count; i++)
            merge_watch(from, each->known, each->asked->query);
}

/* ---- Among ranks ---- */

/* So that no value is reported twice. */
static void forget_values(const party *all)
{
    for (const member *each = all->members; each < all->members + all->count; each++)
        for (watch *own = each->watches; own < each->watches + all->threads; own++)
            for (size_t i = 0; own->gauges && i < each->asked->query->measures.count; i++)
                own->gauges[i].values.count = 0;
}

void party_agree(party *all, const workspace *check)
{
    arena *scratch = arena_open_scratch(check->budget);
    word_vec own = write_report(scratch, all, check->network, false);
    forget_values(all);
    const kripke_message *told = fleet_gather(all->fleet, own.items, own.count * sizeof(uint64_t));

    /* Adopting a node takes exchanges of its own. */
    reader *readers = arena_array(scratch, reader, all->fleet->count);
    for (unsigned rank = 0; rank < all->fleet->count; rank++)
        readers[rank] =
            (reader){all, check, arena_copy(scratch, told[rank].data, told[rank].size), rank, NULL};
    for (unsigned rank = 0; rank < all->fleet->count; rank++)
        merge_report(&readers[rank]);
    arena_close(scratch);
}

/* ---- Checkpoints ---- */

static uint64_t hash_limits(uint64_t hash, const clock_limit_vec *limits)
{
    size_t count = limits->count;
    while (count && limits->items[count - 1].lower == NO_LIMIT &&
           limits->items[count - 1].upper == NO_LIMIT)
        count--;
    return checkpoint_hash(hash, limits->items, count * sizeof(clock_limit));
}

static uint64_t hash_sets(uint64_t hash, const symmetry *renames)
{
    vec_each (set, &renames->sets) {
        hash = checkpoint_hash(hash, set->names, set->size * sizeof *set->names);
        vec_each (row, &set->cells)
            hash = checkpoint_hash(hash, *row, set->size * sizeof **row);
    }
    return hash;
}

static uint64_t signature_of(const party *all, const workspace *check)
{
    const expedition *of = all->expedition;
    const symmetry *renames = all->reach->options.symmetry;
    uint32_t shape[] = {SAVED_FORM,        of->abstraction.merging, of->keeps_time,
                        of->counts_states, all->edge_uses != NULL,  renames ? renames->members : 0};
    uint64_t hash = checkpoint_hash(0, shape, sizeof shape);
    if (renames && check->likeness) /* sets that are found, not declared, may vary by release */
        hash = hash_sets(hash, renames);
    if (of->abstraction.model->plan->may_poll) /* nodes are longer, and actions named otherwise */
        hash = checkpoint_hash(hash, &(uint32_t){MOST_LISTED_OUTCOMES}, sizeof(uint32_t));
    vec_each (each, &of->questions) {
        hash = checkpoint_hash(hash, (uint64_t[]){(*each)->number, (uint64_t)(*each)->horizon},
                               sizeof(uint64_t[2]));
        hash = checkpoint_hash(hash, (*each)->is_measured, (*each)->query->measures.count);
    }
    vec_each (each, &check->packing.fields)
        hash = checkpoint_hash(hash, (uint32_t[]){each->place, each->width, (uint32_t)each->low},
                               sizeof(uint32_t[3]));
    for (size_t i = 0; i < check->network->processes.count; i++)
        for (size_t at = 0; at < check->network->processes.items[i].locations.count; at++)
            hash = hash_limits(hash, &check->limits->by_location[i][at]);
    return hash_limits(hash, &of->abstraction.everywhere.limits);
}

static void write_party(checkpoint_file *to, void *context)
{
    const reader *of = context;
    arena *scratch = arena_open_scratch(of->check->budget);
    reach_write(to, of->party->reach);
    word_vec known = write_report(scratch, of->party, of->check->network, true);
    checkpoint_put_number(to, known.count);
    checkpoint_put(to, known.items, known.count * sizeof(uint64_t));
    arena_close(scratch);
}

static void read_party(checkpoint_file *from, void *context)
{
    const reader *of = context;
    party *all = of->party;
    arena *scratch = arena_open_scratch(of->check->budget);
    alias_vec aliases = reach_read(from, scratch, all->reach);
    size_t count = checkpoint_get_number(from);
    uint64_t *words = arena_array(scratch, uint64_t, count);
    checkpoint_get(from, words, count * sizeof *words);
    merge_report(&(reader){all, of->check, words, .aliases = &aliases});
    arena_close(scratch);

    /* The earliest goal so far lets each worker prune. */
    for (unsigned i = 0; all->keeps_time && i < all->threads; i++) {
        all->members->watches[i].goal = all->members->known->goal;
        all->members->watches[i].earliest = all->members->known->earliest;
    }
}

bool party_load(party *all, const workspace *check)
{
    all->signature = signature_of(all, check);
    fleet_require_same_search(all->fleet, all->signature);
    return checkpoint_load(all->fleet->checkpoints, all->signature, read_party,
                           &(reader){all, .check = check});
}

void party_save(party *all, const workspace *check)
{
    checkpoint_save(all->fleet->checkpoints, all->signature, write_party,
                    &(reader){all, .check = check});
}
