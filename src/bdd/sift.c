/* Dynamic reordering by Rudell's sifting, of whole groups and of single pairs. */
#include <math.h>
#include <stdlib.h>

#include "bdd/swap.h"

#include "base/stress.h"

enum {
    VISITS_PER_EFFORT = 8,
    VISITS_PER_POLL = 1 << 18,
    FIRST_REORDERING_SIZE = UNLESS_STRESSED(10000, 40),
    LEAST_NODES_PER_PAIR = 8, /* diagrams that are no larger leave nothing to gain */
    REGROWTH = 3,
    MOST_SWELLING = 2, /* while one group passes through another */
    MOST_IDLE_STEPS = 256,
    LEAST_COST =
        UNLESS_STRESSED(100000, 100), /* in effort; beyond that, about one for each node and pair */
    WORK_PER_COST = 2,

    /* With thousands of variables, sifting even small diagrams can take far longer than the whole
     * job. So it gets this much effort, and that many times the other work on the diagrams. */
    LEAST_ALLOWANCE = UNLESS_STRESSED(2000000, 500),
    ALLOWANCE_PER_WORK = UNLESS_STRESSED(8, 1),

    TRIALS = 4, /* a round is judged this many times on its way */
    LEAST_TRIAL = 4,
    LONGEST_TRIAL = 256,
};

/* A block goes no further once the diagrams have grown by this share of all nodes, or of its own.
 */
static const double MOST_GROWTH = 0.1;
static const double MOST_OWN_GROWTH = 0.5;

/* Shares of the nodes that sifting leaves. */
static const double GOOD_RESULT = 0.6;
static const double POOR_RESULT = 0.8;

/* The share of the nodes that a trial must remove, if it is one of TRIALS. */
static const double LEAST_GAIN = 0.03;

#define NO_CEILING SIZE_MAX

/* Neighbouring pairs that move as one. */
typedef struct {
    uint32_t first_pair, length;
    size_t nodes;
} block;

typedef struct {
    workshop shop;
    VEC(block) blocks;                     /* from the top down */
    uint64_t next_poll, charged, deadline; /* in visits */
    bool is_ending;
} sifter;

static size_t nodes_of_pair(const workshop *shop, uint32_t pair)
{
    return shop->nodes_of[bdd_current(pair)].count + shop->nodes_of[bdd_primed(pair)].count;
}

static uint32_t first_level(const sifter *sift, const block *of)
{
    return sift->shop.bdds->level_of.items[bdd_current(of->first_pair)];
}

static void find_blocks(sifter *sift, bool by_group)
{
    const bdd_manager *bdds = sift->shop.bdds;
    const uint32_t *group_of = bdds->group_of.items;
    sift->blocks.count = 0;
    for (uint32_t level = 0; level < bdds->levels; level += 2) {
        uint32_t pair = bdds->variable_at.items[level] / 2;
        if (!by_group || !level || group_of[vec_last(&sift->blocks).first_pair] != group_of[pair])
            vec_push(sift->shop.arena, &sift->blocks, (block){.first_pair = pair});
        vec_last(&sift->blocks).length++;
        vec_last(&sift->blocks).nodes += nodes_of_pair(&sift->shop, pair);
    }
}

static void poll_job(void *budget)
{
    budget_poll(budget);
}

static void charge(sifter *sift)
{
    uint64_t effort = (sift->shop.visits - sift->charged) / VISITS_PER_EFFORT;
    sift->shop.bdds->budget->effort += effort;
    sift->charged += effort * VISITS_PER_EFFORT;
}

static bool has_time(const sifter *sift)
{
    return sift->shop.visits < sift->deadline && !sift->is_ending;
}

/* Sifting must end in good order, so it only asks; the next poll after it stops the run. */
static bool must_end(sifter *sift)
{
    if (sift->is_ending || sift->shop.visits < sift->next_poll)
        return sift->is_ending;
    budget *budget = sift->shop.bdds->budget;
    charge(sift);
    stop_reason reason = budget_run(budget, UNLIMITED_EFFORT, poll_job, budget);
    sift->next_poll = sift->shop.visits + VISITS_PER_POLL;
    return sift->is_ending = reason != STOP_NONE && reason != STOP_ALLOWANCE;
}

static void exchange_pairs(workshop *shop, uint32_t top)
{
    swap_levels(shop, top + 1);
    swap_levels(shop, top + 2);
    swap_levels(shop, top);
    swap_levels(shop, top + 1);
}

/* Where the exchange with this number takes place, as one block passes through the next. */
static uint32_t level_of_exchange(uint32_t top, block upper, block lower, size_t number)
{
    return top + 2 * (uint32_t)(upper.length - 1 - number / lower.length + number % lower.length);
}

static bool may_go_on(sifter *sift, size_t ceiling)
{
    return !must_end(sift) &&
           (ceiling == NO_CEILING || (sift->shop.size <= ceiling && has_time(sift)));
}

/* Exchanges the block at `place` and the one below it. With a `ceiling`, it turns back once the
 * diagrams pass so many nodes or its time is up. Once sifting must end, the blocks mean nothing. */
static bool exchange(sifter *sift, size_t place, size_t ceiling)
{
    block upper = sift->blocks.items[place], lower = sift->blocks.items[place + 1];
    uint32_t top = first_level(sift, &upper);
    size_t done = 0, count = (size_t)upper.length * lower.length;
    while (done < count && may_go_on(sift, ceiling))
        exchange_pairs(&sift->shop, level_of_exchange(top, upper, lower, done++));
    if (done < count) {
        while (done && !must_end(sift))
            exchange_pairs(&sift->shop, level_of_exchange(top, upper, lower, --done));
        return false;
    }
    sift->blocks.items[place] = lower;
    sift->blocks.items[place + 1] = upper;
    return true;
}

static size_t nodes_in_block(const sifter *sift, const block *of)
{
    const uint32_t *variables = &sift->shop.bdds->variable_at.items[first_level(sift, of)];
    size_t nodes = 0;
    for (uint32_t i = 0; i < 2 * of->length; i++)
        nodes += sift->shop.nodes_of[variables[i]].count;
    return nodes;
}

typedef struct {
    size_t place, best_place, best_size;
} journey;

static bool step(sifter *sift, journey *trip, bool down, size_t ceiling)
{
    if (!exchange(sift, down ? trip->place : trip->place - 1, ceiling))
        return false;
    trip->place = down ? trip->place + 1 : trip->place - 1;
    return true;
}

/* Goes on in one direction until the diagrams have grown too much. */
static void explore(sifter *sift, journey *trip, bool down)
{
    if (!has_time(sift))
        return;
    size_t least = sift->shop.size;
    size_t own = nodes_in_block(sift, &sift->blocks.items[trip->place]);
    double patience = sift->shop.bdds->reordering.patience;
    size_t slack =
        (size_t)fmin(MOST_GROWTH * (double)least, MOST_OWN_GROWTH * patience * (double)own);
    size_t room = down ? sift->blocks.count - 1 - trip->place : trip->place, idle = 0;
    while (room-- && idle < MOST_IDLE_STEPS && step(sift, trip, down, MOST_SWELLING * least)) {
        size_t size = sift->shop.size;
        idle = size < least ? 0 : idle + 1;
        if (size < trip->best_size) {
            trip->best_size = size;
            trip->best_place = trip->place;
        }
        least = size < least ? size : least;
        if (size > least + slack)
            return;
    }
}

static void travel(sifter *sift, journey *trip, size_t goal)
{
    while (trip->place != goal && !sift->is_ending)
        step(sift, trip, trip->place < goal, NO_CEILING);
}

static void sift_block(sifter *sift, uint32_t first_pair)
{
    size_t start = 0;
    while (sift->blocks.items[start].first_pair != first_pair)
        start++;
    journey trip = {start, start, sift->shop.size};
    bool down_first = start > sift->blocks.count / 2;
    explore(sift, &trip, down_first);
    travel(sift, &trip, start);
    explore(sift, &trip, !down_first);
    travel(sift, &trip, trip.best_place);
}

static int larger_first(const void *left, const void *right)
{
    const block *first = left, *second = right;
    if (first->nodes != second->nodes)
        return first->nodes > second->nodes ? -1 : 1;
    return first->first_pair < second->first_pair ? -1 : 1;
}

static void sift_blocks(sifter *sift, bool by_group)
{
    find_blocks(sift, by_group);
    size_t count = sift->blocks.count;
    if (by_group && count == bdd_pair_count(sift->shop.bdds))
        return;
    block *queue = arena_copy(sift->shop.arena, sift->blocks.items, count * sizeof *queue);
    qsort(queue, count, sizeof *queue, larger_first);
    /* The largest blocks have the most to gain, so where they gain little the rest is skipped. */
    size_t full_trial = count / TRIALS + LEAST_TRIAL, size_then = sift->shop.size;
    size_t trial = full_trial < LONGEST_TRIAL ? full_trial : LONGEST_TRIAL;
    double poor_result = 1 - LEAST_GAIN * (double)trial / (double)full_trial;
    for (size_t i = 0; i < count && queue[i].nodes && !must_end(sift) && has_time(sift); i++) {
        sift_block(sift, queue[i].first_pair);
        if ((i + 1) % trial)
            continue;
        if ((double)sift->shop.size > poor_result * (double)size_then)
            return;
        size_then = sift->shop.size;
    }
}

static void reorder(bdd_manager *bdds, uint64_t visits)
{
    arena *scratch = arena_open_scratch(bdds->budget);
    sifter sift = {.shop = workshop_open(bdds, scratch)};
    sift.deadline = sift.shop.visits + visits / 2;
    sift_blocks(&sift, true);
    sift.deadline += visits / 2;
    sift_blocks(&sift, false);
    workshop_close(&sift.shop);
    charge(&sift);
    bdds->reorder_wanted = false;
    arena_close(scratch);
}

void bdd_reorder(bdd_manager *bdds)
{
    mark_live_nodes(bdds);
    reorder(bdds, UINT64_MAX / 2);
}

/* Either the diagrams have grown much, or so much work has passed that sifting is cheap beside it.
 * Each disappointment raises both bars. */
bool reordering_is_due(const bdd_manager *bdds)
{
    const reordering_state *last = &bdds->reordering;
    double live = (double)bdds->live, before = (double)last->size_after;
    double cost = live * bdd_pair_count(bdds) + LEAST_COST;
    if (bdds->live < LEAST_NODES_PER_PAIR * (size_t)bdd_pair_count(bdds))
        return false;
    if (cost > 2 * (double)budget_effort_left(bdds->budget))
        return false;
    if (live >= FIRST_REORDERING_SIZE * last->patience &&
        live >= REGROWTH * last->patience * before)
        return true;
    return (double)(bdds->budget->effort - last->effort_after) >=
           WORK_PER_COST * cost * last->patience;
}

void reorder_as_due(bdd_manager *bdds)
{
    reordering_state *last = &bdds->reordering;
    size_t before = bdds->live;
    reorder(bdds, VISITS_PER_EFFORT * (LEAST_ALLOWANCE + ALLOWANCE_PER_WORK * bdds->work));
    double kept = (double)bdds->live / (double)before;
    if (kept < GOOD_RESULT)
        last->patience = 1;
    else if (kept > POOR_RESULT)
        last->patience *= 2;
    last->size_after = bdds->live;
    last->effort_after = bdds->budget->effort;
}
