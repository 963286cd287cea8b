/* A scout's successors on their way to other ranks, and from them. */
#include "engine/search/scout_parts.h"

enum {
    BATCHES_PER_POLL = 16
};

/* Lists the successors by whether this rank owns them, with no branch on that, which is a toss-up.
 * Returns how many it does not own. */
static size_t sort_successors(scout *own)
{
    struct scout_inner *inner = own->inner;
    const batch all = own->expander->successors;
    const fleet ranks = *own->sweep->fleet;
    uint32_t words = own->sweep->states.words;
    vec_reserve(own->arena, &inner->numbers, all.count + 1);
    vec_reserve(own->arena, &inner->strangers, all.count + 1);
    uint32_t *natives = inner->numbers.items, i = 0;
    stranger *strangers = inner->strangers.items;
    size_t kept = 0, sent = 0;
    for (parent *from = inner->parents.items + inner->flushed;
         from < inner->parents.items + inner->generated; from++) {
        for (; i < from->end; i++) {
            unsigned owner = fleet_owner(&ranks, hash_of_key(batch_row(&all, i), words));
            natives[kept] = i;
            strangers[sent] = (stranger){i, owner, from->parcel};
            kept += owner == ranks.own;
            sent += owner != ranks.own;
        }
        from->end = kept;
    }
    return sent;
}

void scout_mail_successors(scout *own)
{
    size_t sent = sort_successors(own);
    const batch all = own->expander->successors;
    uint32_t words = own->sweep->states.words;
    for (const stranger *each = own->inner->strangers.items, *end = each + sent;
         each < end && each->from; each++)
        mailbag_add(own->arena, &own->mailbags[each->owner], each->from,
                    batch_row(&all, each->place), words, all.lineages[each->place]);
    own->expander->successors.count -= sent;
    const uint32_t *natives = own->inner->numbers.items;
    for (size_t i = 0; i < all.count - sent; i++) {
        copy_key(batch_row(&all, i), batch_row(&all, natives[i]), words);
        all.lineages[i] = all.lineages[natives[i]];
    }
    if (!own->number && own->inner->unpolled++ % BATCHES_PER_POLL == 0)
        fleet_poll(own->sweep->fleet);
}

void scout_open_letters(scout *own)
{
    struct scout_inner *inner = own->inner;
    batch *all = &own->expander->successors;
    uint32_t words = own->sweep->states.words;
    inner->parents.count = 0;
    for (const delivery *each = own->deliveries.next;
         each < own->deliveries.end &&
         (!all->count || all->count + each->letter->count <= ROSTER_BATCH);
         each++) {
        const letter *read = each->letter;
        for (const uint32_t *row = read->rows; row < read->rows + (size_t)read->count * (words + 1);
             row += words + 1) {
            copy_key(batch_add(own->arena, all, (lineage)row[words]), row, words);
        }
        vec_push(own->arena, &inner->parents,
                 (parent){read->parent, read->depth, NULL, read, each->sender, all->count});
    }
}
