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

/* ---- Expanding ---- */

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
        scout_steer(own, inner->share.taken.first->lineages[0]);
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
    scout_stock_parcel(own);
    if (!frontier_exchange(&own->sweep->frontier, &inner->share, TAKEN_STATES,
                           scout_wants_dive(own) ? &inner->spare : NULL))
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
        if (!scout_flush(own))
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
    bool is_stored = scout_flush(own);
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
        if (!scout_store_successors(own))
            break;
        own->expander->successors.count = 0;
        own->deliveries.next += own->inner->parents.count;
    }
    stand_down(own);
}
