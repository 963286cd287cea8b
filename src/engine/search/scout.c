#include "engine/search/scout.h"

#include <string.h>

#include "base/stress.h"
#include "engine/search/scout_parts.h"

enum {
    TAKEN_STATES = UNLESS_STRESSED(256, 4),
    APART = 2048, /* bytes; with so many to spare, two scouts share no cache line */

    /* The successors that are gathered before they are stored. */
    BATCH_WORDS = UNLESS_STRESSED(1 << 11, 16),
    LEAST_BATCH = UNLESS_STRESSED(32, 1),

    /* A mixed search is breadth first for a while, so small models get shortest runs. Then dives
     * get a share of the states, which shrinks as they find nothing. */
    STATES_BEFORE_DIVES = UNLESS_STRESSED(1 << 14, 8),
    DIVE_CREDIT = 32, /* for one state of a dive */
};

static void equip(scout *own)
{
    const sweep *of = own->sweep;
    own->private = arena_allocate(own->arena, 1, of->task.private_bytes);
    own->inner->parent_rows = arena_array(
        own->arena, uint32_t, (size_t)(TAKEN_STATES + PARCEL_STATES) * of->states.stride);
    own->inner->cursor = (store_cursor){.store = of->edges, .budget = arena_budget(own->arena)};
    expander_client client = of->task.client;
    client.context = own;
    if (fleet_is_spread(of->fleet)) {
        own->inner->rank = of->fleet->own;
        own->mailbags = arena_array(own->arena, mailbag, of->fleet->count);
    }
    own->expander = expander_new(own->arena, of->plan, of->states.stride, client);
}

static void close_scout(void *resource)
{
    arena_close(((scout *)resource)->arena);
}

scout *scout_new(sweep *of, unsigned number)
{
    scout *made = arena_allocate(of->arena, 1, sizeof *made + APART);
    *made = (scout){.sweep = of,
                    .number = number,
                    .inner = arena_allocate(of->arena, 1, sizeof *made->inner + APART)};
    made->inner->budget.limits = arena_budget(of->arena)->limits;
    if (number) {
        arena_defer(of->arena, close_scout, made);
    } else {
        made->arena = of->arena;
        equip(made);
    }
    return made;
}

budget *scout_budget(scout *of)
{
    return of->number ? &of->inner->budget : arena_budget(of->arena);
}

uint32_t *scout_tags(scout *own, size_t successor, bool clears)
{
    size_t words = own->sweep->task.tag_words;
    vec_reserve(own->arena, &own->tags, (successor + 1) * words + 1);
    uint32_t *tags = own->tags.items + successor * words;
    if (clears)
        memset(tags, 0, words * sizeof *tags);
    return tags;
}

/* ---- Storing successors ---- */

static void stock_parcel(scout *own)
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
        stock_parcel(own);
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

/* False if the store must grow first. */
static bool store_successors(scout *own)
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

/* False if the store must grow first. The parents are then expanded again later. */
static bool flush(scout *own)
{
    struct scout_inner *inner = own->inner;
    batch *all = &own->expander->successors;
    size_t steps = all->count, expanded = inner->generated - inner->flushed;
    if (own->mailbags)
        scout_mail_successors(own);
    if (!store_successors(own))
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

/* ---- Expanding ---- */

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

/* The dive goes on with the last successor that is new, so the few that it likes best go last. */
static void steer(scout *own, lineage latest)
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

static void generate(scout *own)
{
    struct scout_inner *inner = own->inner;
    const sweep *of = own->sweep;
    const batch *all = &own->expander->successors;
    size_t enough = BATCH_WORDS / all->stride;
    enough = enough < LEAST_BATCH                  ? LEAST_BATCH
             : enough > ROSTER_BATCH - LEAST_BATCH ? ROSTER_BATCH - LEAST_BATCH
                                                   : enough;
    for (; inner->generated < inner->parents.count && all->count < enough; inner->generated++) {
        parent *next = &inner->parents.items[inner->generated];
        own->state = next->state;
        own->key = inner->parent_rows + inner->generated * all->stride;
        expander_visit(own->expander, own->key);
        /* A dive skips nothing, or it would starve the commands of low rank. */
        of->task.expand(own, inner->share.is_diving
                                 ? NO_LINEAGE
                                 : next->parcel->lineages[next->state - next->parcel->first]);
        next->end = all->count;
    }
    if (inner->share.is_diving && of->order != ORDER_DEPTH)
        steer(own, inner->share.taken.first->lineages[0]);
}

/* Keeps in `taken` only the states whose successors are not yet stored. */
static void drop_flushed(scout *own)
{
    struct scout_inner *inner = own->inner;
    parcel_list *taken = &inner->share.taken;
    size_t done = inner->flushed;
    while (taken->first && taken->first->count <= done) {
        parcel *spent = taken->first;
        done -= spent->count;
        taken->first = spent->next;
        spent->next = inner->spare;
        inner->spare = spent;
    }
    parcel *begun = taken->first;
    if (begun) {
        begun->previous = NULL;
        begun->first += (uint32_t)done;
        begun->count -= (uint32_t)done;
        memmove(begun->lineages, begun->lineages + done, begun->count * sizeof(lineage));
    } else {
        taken->last = NULL;
    }
    inner->parents.count = inner->flushed = inner->generated = 0;
    inner->latest_group = NULL;
}

static bool wants_dive(scout *own)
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

/* What each state that is taken breadth first earns for dives. */
static uint64_t dive_credit_at(uint64_t expanded)
{
    static const struct {
        uint64_t until, credit;
    } STAGES[] = {{STATES_BEFORE_DIVES, 0}, {1 << 17, 8}, {1 << 20, 2}, {UINT64_MAX, 1}};
    size_t stage = 0;
    while (expanded >= STAGES[stage].until)
        stage++;
    return STAGES[stage].credit;
}

static void count_expanded(scout *own)
{
    sweep *of = own->sweep;
    struct scout_inner *inner = own->inner;
    uint64_t count = inner->flushed + inner->dives_unreported;
    inner->dives_unreported =
        inner->share.is_diving && count < PARCEL_STATES && of->threads > 1 ? count : 0;
    if (inner->dives_unreported)
        return;
    uint64_t total = atomic_fetch_add_explicit(&of->expanded, count, memory_order_relaxed) + count;
    if (!inner->share.is_diving)
        inner->dive_credit += count * dive_credit_at(total);
    if (total >= of->most_expanded)
        frontier_halt(&of->frontier);
    arena_budget(own->arena)->progress = (progress){"exploring states", own->depth, total};
}

static bool take(scout *own)
{
    struct scout_inner *inner = own->inner;
    count_expanded(own);
    drop_flushed(own);
    stock_parcel(own);
    if (!frontier_exchange(&own->sweep->frontier, &inner->share, TAKEN_STATES,
                           wants_dive(own) ? &inner->spare : NULL))
        return false;
    uint32_t numbers[TAKEN_STATES + PARCEL_STATES];
    vec_reserve(own->arena, &inner->parents, TAKEN_STATES + PARCEL_STATES);
    for (const parcel *each = inner->share.taken.first; each; each = each->next) {
        for (uint32_t state = each->first; state < each->first + each->count; state++) {
            numbers[inner->parents.count] = state;
            inner->parents.items[inner->parents.count++] =
                (parent){state, each->depth, each, each, inner->rank, 0};
        }
    }
    tree_fetch(&own->sweep->states, numbers, inner->parents.count, inner->parent_rows);
    return true;
}

static void report_for_duty(scout *own)
{
    if (own->arena)
        return;
    own->arena = arena_open(&own->inner->budget);
    equip(own);
}

static void stand_down(scout *own)
{
    drop_flushed(own);
    frontier_leave(&own->sweep->frontier, &own->inner->share);
}

static void explore(void *argument)
{
    scout *own = argument;
    struct scout_inner *inner = own->inner;
    report_for_duty(own);
    while (inner->flushed < inner->parents.count || take(own)) {
        generate(own);
        if (!flush(own))
            frontier_halt(&own->sweep->frontier);
        if (atomic_load_explicit(&own->sweep->frontier.is_halted, memory_order_relaxed))
            break;
    }
    count_expanded(own);
    stand_down(own);
}

/* Others must not wait for a thread that a limit has stopped, and a checkpoint needs its states. */
void scout_explore(void *argument)
{
    scout *own = argument;
    budget *spent = scout_budget(own);
    stop_reason reason = budget_run(spent, UNLIMITED_EFFORT, explore, own);
    if (reason != STOP_NONE) {
        frontier_halt(&own->sweep->frontier);
        if (reason == STOP_TIME || reason == STOP_CANCELLED) {
            if (own->expander)
                own->expander->successors.count = 0;
            stand_down(own);
        }
        budget_stop(spent, reason);
    }
}

bool scout_start(scout *own)
{
    sweep *of = own->sweep;
    struct scout_inner *inner = own->inner;
    own->state = BEFORE_START;
    of->task.start(own);
    size_t count = own->expander->successors.count;
    vec_push(own->arena, &inner->parents, (parent){BEFORE_START, UINT32_MAX, .end = count});
    inner->generated = 1;
    bool is_stored = flush(own);
    for (size_t i = 0; is_stored && i < inner->parents.items->end; i++)
        vec_push(of->arena, &of->initial, inner->numbers.items[i]);
    stand_down(own);
    return is_stored;
}

void scout_store_deliveries(void *argument)
{
    scout *own = argument;
    report_for_duty(own);
    while (own->deliveries.next < own->deliveries.end) {
        scout_open_letters(own);
        if (!store_successors(own))
            break;
        own->expander->successors.count = 0;
        own->deliveries.next += own->inner->parents.count;
    }
    stand_down(own);
}
