/* A scout's successors on their way to other ranks, and from them. */
#include "engine/search/scout_parts.h"

enum {
    BATCHES_PER_POLL = 16
};

#define SPECIALISED static inline __attribute__((always_inline))

/* Inlines a job for each short length of keys, which makes hashing and copying straight code. */
SPECIALISED void specialise(void job(scout *own, uint32_t words), scout *own)
{
    switch (own->sweep->states.words) {
    case 1:
        job(own, 1);
        break;
    case 2:
        job(own, 2);
        break;
    case 3:
        job(own, 3);
        break;
    case 4:
        job(own, 4);
        break;
    case 5:
        job(own, 5);
        break;
    case 6:
        job(own, 6);
        break;
    default:
        job(own, own->sweep->states.words);
    }
}

/* Whether this rank owns a successor is a toss-up, so there is no branch on that. Lists those that
 * it does not own, and notes for each place how many of them come before it. */
SPECIALISED size_t list_strangers(scout *own, uint32_t words)
{
    struct scout_inner *inner = own->inner;
    const batch all = own->expander->successors;
    const fleet ranks = *own->sweep->fleet;
    uint32_t *before = inner->numbers.items, sent = 0;
    stranger *strangers = inner->strangers.items;
    for (uint32_t i = 0; i < all.count; i++) {
        unsigned owner = fleet_owner(&ranks, hash_of_key(batch_row(&all, i), words));
        before[i] = sent;
        strangers[sent] = (stranger){i, owner};
        sent += owner != ranks.own;
    }
    before[all.count] = sent;
    return sent;
}

SPECIALISED void sort_successors(scout *own, uint32_t words)
{
    struct scout_inner *inner = own->inner;
    const batch all = own->expander->successors;
    vec_reserve(own->arena, &inner->numbers, all.count + 1);
    vec_reserve(own->arena, &inner->strangers, all.count + 1);
    own->expander->successors.count -= list_strangers(own, words);
    const uint32_t *before = inner->numbers.items;
    const stranger *next = inner->strangers.items;
    for (parent *from = inner->parents.items + inner->flushed,
                *end = inner->parents.items + inner->generated;
         from < end; from++) {
        const stranger *last = inner->strangers.items + before[from->end];
        from->end -= before[from->end];
        if (!from->parcel || (from + 1 < end && from[1].parcel == from->parcel))
            continue;
        for (; next < last; next++)
            mailbag_add(own->arena, &own->mailbags[next->owner], from->parcel,
                        batch_row(&all, next->place), words, all.lineages[next->place]);
    }

    /* A stranger is moved too, and then overwritten. */
    for (size_t i = 0; i < all.count; i++) {
        memmove(batch_row(&all, i - before[i]), batch_row(&all, i), words * sizeof *all.rows);
        all.lineages[i - before[i]] = all.lineages[i];
    }
}

void scout_mail_successors(scout *own)
{
    specialise(sort_successors, own);
    if (!own->number && own->inner->unpolled++ % BATCHES_PER_POLL == 0)
        fleet_poll(own->sweep->fleet);
}

SPECIALISED void open_letters(scout *own, uint32_t words)
{
    struct scout_inner *inner = own->inner;
    batch *all = &own->expander->successors;
    inner->parents.count = 0;
    for (const delivery *each = own->deliveries.next;
         each < own->deliveries.end &&
         (!all->count || all->count + each->letter->count <= ROSTER_BATCH);
         each++) {
        const letter *read = each->letter;
        size_t first = all->count, end = first + read->count;
        while (all->capacity < end)
            batch_add(own->arena, all, NO_LINEAGE);
        all->count = end;
        const batch into = *all;
        const uint32_t *row = read->rows;
        for (size_t i = first; i < end; i++, row += words + 1) {
            memcpy(batch_row(&into, i), row, words * sizeof *row);
            into.lineages[i] = (lineage)row[words];
        }
        vec_push(own->arena, &inner->parents,
                 (parent){read->parent, read->depth, NULL, read, each->sender, end});
    }
}

void scout_open_letters(scout *own)
{
    specialise(open_letters, own);
}
