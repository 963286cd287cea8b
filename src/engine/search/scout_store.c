/* Stores a scout's successors and edges, and parcels up the states that are new. */
#include <string.h>

#include "engine/search/scout_parts.h"

void scout_stock_parcel(scout *own)
{
    if (!own->inner->spare)
        own->inner->spare = arena_new(own->arena, parcel);
}

static void welcome(scout *own, uint32_t child, lineage reached_by, const parent *from)
{
    struct scout_inner *inner = own->inner;
    if (child != inner->latest_child + 1 || from->group != inner->latest_group || !from->group) {
        vec_push(own->arena, &own->births, (birth){child, from->state, from->rank});
        inner->latest_group = from->group;
    }
    inner->latest_child = child;

    parcel *open = inner->share.found.last;
    uint32_t depth = from->depth + 1;
    if (!open || open->count == PARCEL_STATES || open->first + open->count != child ||
        open->depth != depth) {
        scout_stock_parcel(own);
        open = inner->spare;
        inner->spare = open->next;
        open->first = child;
        open->count = 0;
        open->depth = depth;
        parcels_append(&inner->share.found, open);
        own->depth = depth > own->depth ? depth : own->depth;
    }
    open->lineages[open->count++] = reached_by;
}

static void keep_edges(scout *own, const parent *from, size_t first)
{
    const batch *all = &own->expander->successors;
    uint32_t tag_words = own->sweep->task.tag_words, words = 0;
    for (size_t i = first; i < from->end; i++)
        words += all->lineages[i] == DROPPED_EDGE ? 0 : 1 + tag_words;
    if (!words || from->state == BEFORE_START)
        return;
    handle list = store_allocate(&own->inner->cursor, (words + 1) * sizeof(uint32_t));
    uint32_t *out = store_at(own->sweep->edges, list);
    *out++ = words;
    for (size_t i = first; i < from->end; i++) {
        if (all->lineages[i] == DROPPED_EDGE)
            continue;
        *out++ = own->inner->numbers.items[i];
        for (uint32_t word = 0; word < tag_words; word++)
            *out++ = own->tags.items[i * tag_words + word];
    }
    tree_root(&own->sweep->states)->notes[from->state] = list;
}

/* Finds the parent of each successor from `first` to `end`, with no branch on how many each has.
 * They start at `from`. */
static void find_parents(const parent *parents, size_t from, size_t first, size_t end,
                         uint32_t *found)
{
    memset(found, 0, (end - first) * sizeof *found);
    for (size_t at = from; parents[at].end < end; at++)
        found[parents[at].end > first ? parents[at].end - first : 0]++;
    for (size_t i = 0; i < end - first; i++)
        found[i] = (uint32_t)(from += found[i]);
}

/* Stores the successors from `first` to `end`, whose parents start at `*from`. */
static void store_slice(scout *own, size_t first, size_t end, size_t *from)
{
    struct scout_inner *inner = own->inner;
    state_tree *states = &own->sweep->states;
    const batch *all = &own->expander->successors;
    const parent *parents = inner->parents.items;
    uint32_t parent_of[ROSTER_BATCH], fresh[ROSTER_BATCH];
    find_parents(parents, *from, first, end, parent_of);
    *from = parent_of[end - first - 1];
    const uint32_t *likes[ROSTER_BATCH];
    for (size_t i = 0; states->node_count > 1 && i < end - first; i++)
        likes[i] = parents[parent_of[i]].parcel
                       ? inner->parent_rows + (size_t)parent_of[i] * states->stride
                       : NULL;
    size_t fresh_count = tree_add(states, own->number, batch_row(all, first), likes, end - first,
                                  inner->numbers.items + first, fresh);
    for (size_t k = 0; k < fresh_count; k++) {
        size_t i = first + fresh[k];
        welcome(own, inner->numbers.items[i], all->lineages[i], &parents[parent_of[fresh[k]]]);
    }
}

bool scout_store_successors(scout *own)
{
    struct scout_inner *inner = own->inner;
    batch *all = &own->expander->successors;
    vec_reserve(own->arena, &inner->numbers, all->count);
    size_t from = inner->flushed;
    for (size_t first = 0; first < all->count; first += ROSTER_BATCH) {
        size_t end = first + ROSTER_BATCH < all->count ? first + ROSTER_BATCH : all->count;
        if (!tree_reserve(&own->sweep->states, own->number, end - first)) {
            all->count = 0;
            return false;
        }
        store_slice(own, first, end, &from);
    }
    return true;
}

bool scout_flush(scout *own)
{
    struct scout_inner *inner = own->inner;
    batch *all = &own->expander->successors;
    size_t steps = all->count, expanded = inner->generated - inner->flushed;
    if (own->mailbags)
        scout_mail_successors(own);
    if (!scout_store_successors(own))
        return false;
    for (size_t at = inner->flushed, first = 0;
         own->sweep->task.keeps_edges && at < inner->generated; at++) {
        keep_edges(own, &inner->parents.items[at], first);
        first = inner->parents.items[at].end;
    }
    own->steps += steps;
    all->count = 0;
    inner->flushed = inner->generated;
    budget_spend(arena_budget(own->arena), steps + expanded);
    return true;
}
