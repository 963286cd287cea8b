/* When a scout dives, and which way. */
#include "base/stress.h"
#include "engine/search/scout_parts.h"

enum {
    /* A mixed search is breadth first for a while, so small models get shortest runs. Then dives
     * get a share of the states, which shrinks as they find nothing. */
    STATES_BEFORE_DIVES = UNLESS_STRESSED(1 << 14, 8),
    DIVE_CREDIT = 32, /* for one state of a dive */
};

static void swap_words(uint32_t *items, size_t width, size_t first, size_t second)
{
    for (size_t i = 0; i < width; i++) {
        uint32_t moved = items[first * width + i];
        items[first * width + i] = items[second * width + i];
        items[second * width + i] = moved;
    }
}

static void swap_successors(scout *own, size_t first, size_t second)
{
    batch *all = &own->expander->successors;
    swap_words(all->rows, all->stride, first, second);
    swap_words(own->tags.items, own->sweep->task.tag_words, first, second);
    lineage moved = all->lineages[first];
    all->lineages[first] = all->lineages[second];
    all->lineages[second] = moved;
}

void scout_steer(scout *own, lineage latest)
{
    enum {
        FAVOURITES = 4
    };
    struct scout_inner *inner = own->inner;
    const batch *all = &own->expander->successors;
    bool has_habits = own->sweep->order == ORDER_MIXED && !own->sweep->task.keeps_edges;
    diver_step(&inner->diver);
    if (own->sweep->order == ORDER_MIXED && diver_is_stubborn(&inner->diver))
        return;
    vec_reserve(own->arena, &inner->likings, all->count);
    uint64_t *likings = inner->likings.items;
    for (size_t i = 0; i < all->count; i++)
        likings[i] = diver_liking(&inner->diver, own->sweep->plan, latest,
                                  has_habits ? all->lineages[i] : NO_LINEAGE);
    for (size_t left = all->count; left > 1 && all->count - left < FAVOURITES; left--) {
        size_t best = 0;
        for (size_t i = 1; i < left; i++)
            best = likings[i] > likings[best] ? i : best;
        swap_successors(own, best, left - 1);
        likings[best] = likings[left - 1];
    }
}

bool scout_wants_dive(scout *own)
{
    sweep *of = own->sweep;
    struct scout_inner *inner = own->inner;
    if (own->number || of->order == ORDER_BREADTH)
        return false;
    if (of->order == ORDER_MIXED) {
        if (inner->dive_credit < DIVE_CREDIT)
            return false;
        inner->dive_credit -= DIVE_CREDIT;
    }
    return of->has_dived = true;
}

uint64_t dive_credit_at(uint64_t expanded)
{
    static const struct {
        uint64_t until, credit;
    } STAGES[] = {{STATES_BEFORE_DIVES, 0}, {1 << 17, 8}, {1 << 20, 2}, {UINT64_MAX, 1}};
    size_t stage = 0;
    while (expanded >= STAGES[stage].until)
        stage++;
    return STAGES[stage].credit;
}
