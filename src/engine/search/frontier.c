#include "engine/search/frontier.h"

void parcels_append(parcel_list *to, parcel *added)
{
    added->previous = added->next = NULL;
    parcels_join(to, &(parcel_list){added, added});
}

void parcels_join(parcel_list *to, parcel_list *more)
{
    if (!more->first)
        return;
    more->first->previous = to->last;
    *(to->last ? &to->last->next : &to->first) = more->first;
    to->last = more->last;
    *more = (parcel_list){0};
}

static parcel *unlink_parcel(parcel_list *from, parcel *unlinked)
{
    *(unlinked->previous ? &unlinked->previous->next : &from->first) = unlinked->next;
    *(unlinked->next ? &unlinked->next->previous : &from->last) = unlinked->previous;
    return unlinked;
}

static void close_frontier(void *resource)
{
    frontier *closed = resource;
    pthread_mutex_destroy(&closed->lock);
    pthread_cond_destroy(&closed->has_changed);
}

void frontier_open(frontier *opened, arena *arena, bool is_levelled)
{
    *opened = (frontier){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_changed = PTHREAD_COND_INITIALIZER,
                         .is_levelled = is_levelled};
    arena_defer(arena, close_frontier, opened);
}

/* NULL if nothing may be taken now. */
static parcel_list *shallowest(frontier *of)
{
    bool is_deep =
        of->deep.first && (!of->wide.first || of->deep.first->depth < of->wide.first->depth);
    parcel_list *list = is_deep ? &of->deep : &of->wide;
    if (!list->first || (of->is_levelled && of->holders && list->first->depth != of->level))
        return NULL;
    return list;
}

static void take_oldest(frontier *from, frontier_share *own, size_t wanted)
{
    size_t count = 0;
    for (parcel_list *list; count < wanted && (list = shallowest(from));) {
        if (from->is_levelled && count && list->first->depth != from->level)
            break;
        from->level = list->first->depth;
        count += list->first->count;
        parcels_append(&own->taken, unlink_parcel(list, list->first));
    }
}

static void take_newest(frontier *from, frontier_share *own, parcel **spare)
{
    parcel_list *list = from->deep.last ? &from->deep : &from->wide;
    parcel *newest = list->last;
    if (newest->count == 1) {
        parcels_append(&own->taken, unlink_parcel(list, newest));
        return;
    }
    parcel *single = *spare;
    *spare = single->next;
    single->count = 1;
    single->first = newest->first + --newest->count;
    single->depth = newest->depth;
    single->lineages[0] = newest->lineages[newest->count];
    parcels_append(&own->taken, single);
}

/* The lock is held. */
static void hand_in(frontier *to, frontier_share *own)
{
    parcels_join(own->is_diving ? &to->deep : &to->wide, &own->found);
    to->holders -= own->is_holder;
    own->is_holder = false;
}

static void wake_and_unlock(frontier *of)
{
    if (of->waiters && (!of->holders || of->is_halted || shallowest(of)))
        pthread_cond_broadcast(&of->has_changed);
    pthread_mutex_unlock(&of->lock);
}

bool frontier_exchange(frontier *with, frontier_share *own, size_t wanted, parcel **spare)
{
    pthread_mutex_lock(&with->lock);
    hand_in(with, own);
    while (!with->is_halted && with->holders && !shallowest(with)) {
        with->waiters++;
        pthread_cond_wait(&with->has_changed, &with->lock);
        with->waiters--;
    }
    own->is_holder = !with->is_halted && !frontier_is_empty(with);
    own->is_diving = spare;
    if (own->is_holder && spare)
        take_newest(with, own, spare);
    else if (own->is_holder)
        take_oldest(with, own, wanted);
    with->holders += own->is_holder;
    wake_and_unlock(with);
    return own->is_holder;
}

void frontier_leave(frontier *left, frontier_share *own)
{
    pthread_mutex_lock(&left->lock);
    if (own->is_diving) {
        parcels_join(&left->deep, &own->taken);
    } else {
        parcels_join(&own->taken, &left->wide);
        parcels_join(&left->wide, &own->taken);
    }
    hand_in(left, own);
    wake_and_unlock(left);
}

void frontier_halt(frontier *halted)
{
    pthread_mutex_lock(&halted->lock);
    halted->is_halted = true;
    wake_and_unlock(halted);
}
