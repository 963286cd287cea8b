#include "engine/equivalence/spread.h"

#include "base/stress.h"

enum {
    RANGE_LENGTH = UNLESS_STRESSED(1 << 13, 8),
    RANGES_FOR_A_THREAD = 4, /* with fewer, starting it costs more than it gains */
};

typedef struct {
    range_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool halt;
} loop;

typedef struct {
    loop *shared;
    budget *budget;
} hand;

static void take_ranges(void *argument)
{
    const hand *own = argument;
    loop *shared = own->shared;
    while (!shared->halt) {
        size_t begin = atomic_fetch_add(&shared->next, RANGE_LENGTH), end = begin + RANGE_LENGTH;
        if (begin >= shared->count)
            return;
        arena *scratch = arena_open_scratch(own->budget);
        shared->job(shared->context, scratch, begin, end < shared->count ? end : shared->count);
        arena_close(scratch);
        budget_spend(own->budget, RANGE_LENGTH);
    }
}

void spread(arena *scratch, unsigned threads, size_t count, range_job *job, void *context)
{
    if (count <= RANGE_LENGTH) {
        job(context, scratch, 0, count);
        return;
    }
    budget *own = arena_budget(scratch);
    size_t worthwhile = count / RANGE_LENGTH / RANGES_FOR_A_THREAD + 1;
    size_t hand_count = threads < worthwhile ? threads : worthwhile;
    arena *held = arena_open_scratch(own);
    loop shared = {.job = job, .context = context, .count = count};
    budget_share *shares = arena_array(held, budget_share, hand_count);
    for (size_t i = 0; i < hand_count; i++) {
        budget *given = i ? arena_copy(held, &(budget){.limits = own->limits}, sizeof *own) : own;
        shares[i] = (budget_share){given, arena_copy(held, &(hand){&shared, given}, sizeof(hand))};
    }
    budget_run_together(shares, hand_count, take_ranges, &shared.halt);
    arena_close(held);
}
