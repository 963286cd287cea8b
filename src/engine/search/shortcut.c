#include "engine/search/shortcut.h"

#include "base/names.h"

enum {
    LEAST_STATES = 1 << 14, /* that it may expand; more for a longer path */
    STATES_PER_STEP = 4,
    DISTANCE_WEIGHT = 4, /* against the depth */
    FARTHEST = 1 << 16,  /* that one cell can be */
};

#define UNREACHED UINT32_MAX

/* The states of the old path have the first numbers, by their place on it. */
typedef struct {
    uint32_t parent, depth;
} arrival;

typedef struct {
    uint64_t cost;
    uint32_t state;
} candidate;

typedef struct {
    sweep *sweep;
    arena *arena;
    name_table keys;
    VEC(arrival) arrivals;
    VEC(candidate) heap;
    uint32_t last;    /* of the old path */
    uint32_t joining; /* where to join it, to save the most */
} quest;

static const uint32_t *key_of(const quest *all, uint32_t state)
{
    return (const uint32_t *)(const void *)all->keys.by_id.items[state]->text;
}

static uint32_t number_of(quest *all, const uint32_t *key)
{
    uint32_t number = name_intern(&all->keys, key, all->sweep->states.words * sizeof *key)->id;
    if (number == all->arrivals.count)
        vec_push(all->arena, &all->arrivals, (arrival){UNREACHED, UNREACHED});
    return number;
}

static uint64_t distance_to_end(const quest *all, const uint32_t *key)
{
    const layout *by = &all->sweep->plan->layout;
    const uint32_t *end = key_of(all, all->last);
    uint64_t distance = field_get(&by->spare, key) != field_get(&by->spare, end);
    vec_each (each, &by->fields) {
        uint32_t here = field_get(each, key), there = field_get(each, end);
        uint32_t gap = here > there ? here - there : there - here;
        distance += gap < FARTHEST ? gap : FARTHEST;
    }
    return distance;
}

static void push(quest *all, candidate added)
{
    vec_push(all->arena, &all->heap, added);
    size_t place = all->heap.count - 1;
    for (; place && all->heap.items[(place - 1) / 2].cost > added.cost; place = (place - 1) / 2)
        all->heap.items[place] = all->heap.items[(place - 1) / 2];
    all->heap.items[place] = added;
}

static uint32_t pop(quest *all)
{
    candidate *heap = all->heap.items, best = heap[0], moved = vec_pop(&all->heap);
    size_t place = 0;
    for (size_t child = 1; child < all->heap.count; place = child, child = 2 * child + 1) {
        child += child + 1 < all->heap.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= moved.cost)
            break;
        heap[place] = heap[child];
    }
    heap[place] = moved;
    return best.state;
}

static int64_t saving(const quest *all, uint32_t place)
{
    return (int64_t)place - all->arrivals.items[place].depth;
}

static void arrive(quest *all, const uint32_t *key, arrival by)
{
    uint32_t state = number_of(all, key);
    if (all->arrivals.items[state].depth != UNREACHED)
        return;
    all->arrivals.items[state] = by;
    push(all, (candidate){DISTANCE_WEIGHT * distance_to_end(all, key) + by.depth, state});
    if (state <= all->last && saving(all, state) > saving(all, all->joining))
        all->joining = state;
}

static void head_for_end(quest *all)
{
    arrive(all, key_of(all, 0), (arrival){UNREACHED, 0});
    for (uint64_t left =
             sweep_states_for(all->sweep, LEAST_STATES) + (uint64_t)STATES_PER_STEP * all->last;
         left && all->heap.count && all->arrivals.items[all->last].depth == UNREACHED; left--) {
        uint32_t state = pop(all);
        batch *successors = sweep_expand_aside(all->sweep, key_of(all, state));
        for (size_t i = 0; i < successors->count; i++)
            arrive(all, batch_row(successors, i),
                   (arrival){state, all->arrivals.items[state].depth + 1});
        successors->count = 0;
    }
}

/* Breadth first, no path is much longer than the depth that has been covered. */
static bool is_roundabout(const sweep *in, size_t length)
{
    return in->order == ORDER_MIXED && (in->has_dived || in->skim) &&
           length > 2 * (size_t)in->frontier.level + 2;
}

key_vec find_shortcut(sweep *in, arena *arena, uint32_t state)
{
    quest all = {.sweep = in, .arena = arena, .keys.arena = arena};
    index_vec old = sweep_path_to(in, arena, state);
    for (size_t place = 0; place < old.count; place++)
        number_of(&all, sweep_visit(in, old.items[place]));
    all.last = (uint32_t)old.count - 1;
    key_vec path = {0};
    if (is_roundabout(in, old.count))
        head_for_end(&all);
    if (all.joining) {
        path.count = all.arrivals.items[all.joining].depth;
        vec_reserve(arena, &path, path.count);
        for (uint32_t at = all.joining, place = (uint32_t)path.count; place-- > 0;) {
            at = all.arrivals.items[at].parent;
            path.items[place] = key_of(&all, at);
        }
    }
    for (uint32_t place = all.joining; place < old.count; place++)
        vec_push(arena, &path, key_of(&all, place));
    in->is_roundabout = !in->skim && is_roundabout(in, path.count);
    return path;
}
