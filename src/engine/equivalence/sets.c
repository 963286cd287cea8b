#include "engine/equivalence/sets.h"

#include "base/sorting.h"

enum {
    MOST_INSERTED = 48
};

static int compare_moves(const void *first, const void *second)
{
    return order_of(*(const uint64_t *)first, *(const uint64_t *)second);
}

void moves_normalise(move_vec *moves)
{
    uint64_t *items = moves->items;
    if (moves->count > MOST_INSERTED)
        qsort(items, moves->count, sizeof *items, compare_moves);
    for (size_t i = 1; i < moves->count; i++) {
        uint64_t item = items[i];
        size_t place = i;
        for (; place && items[place - 1] > item; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++)
        if (!kept || items[kept - 1] != items[i])
            items[kept++] = items[i];
    moves->count = kept;
}

void states_normalise(index_vec *states)
{
    if (states->count < 2)
        return;
    sort_indices(states->items, states->count);
    size_t kept = 1;
    for (size_t i = 1; i < states->count; i++)
        if (states->items[kept - 1] != states->items[i])
            states->items[kept++] = states->items[i];
    states->count = kept;
}

bool moves_have(const uint64_t *moves, size_t count, uint64_t wanted)
{
    return count && bsearch(&wanted, moves, count, sizeof wanted, compare_moves);
}

bool states_have(const uint32_t *states, size_t count, uint32_t wanted)
{
    return count && bsearch(&wanted, states, count, sizeof wanted, compare_indices);
}
