#include "engine/equivalence/explain.h"

#include "engine/equivalence/sets.h"

enum {
    MOST_OFFERS = 12,
    READABLE_SIZE = 12, /* no shortcut is sought for a formula as small as this */
    LEAST_EFFORT = 1 << 28,
    EFFORT_FOR_AN_EDGE = 64,
};

void explain_offer(explainer *with, const modal *inner)
{
    if (with->firsts.count < MOST_OFFERS)
        vec_push(with->pool.arena, &with->firsts, inner);
}

static const modal *explain_pair(explainer *with, uint32_t has, uint32_t lacks)
{
    modal_pool *pool = &with->pool;
    uint64_t key = pair_key(has, lacks);
    const map_value *known = map_find(&with->told, key);
    if (known)
        return known->constant;
    if (++with->depth > pool->most_size) {
        with->too_deep = key + 1;
        budget_stop(arena_budget(pool->arena), STOP_ALLOWANCE);
    }
    uint32_t colour = lts_colour(pool->system, has), other = lts_colour(pool->system, lacks);
    const modal *made = colour == other ? with->tell(with, has, lacks)
                                        : modal_of_colour(pool, colour, &(index_vec){&other, 1, 1});
    with->depth--;
    map_insert(pool->arena, &with->told, key)->constant = made;
    explain_offer(with, made);
    return made;
}

static bool excludes_all(modal_pool *pool, const modal *const *parts, size_t count,
                         const index_vec *lack)
{
    budget_spend(arena_budget(pool->arena), count * lack->count / 8);
    vec_each (state, lack) {
        size_t i = 0;
        while (i < count && modal_holds(pool, parts[i], *state))
            i++;
        if (i == count)
            return false;
    }
    return true;
}

/* Each conjunct is for a state that those before it let through; a later one may make it idle. */
static const modal *conjoin(explainer *with, uint32_t has, const index_vec *lack)
{
    modal_pool *pool = &with->pool;
    if (lack->count < 2)
        return lack->count ? explain_pair(with, has, lack->items[0]) : modal_true(pool);
    arena *scratch = arena_open_scratch(arena_budget(pool->arena));
    VEC(const modal *) parts = {0};
    const modal *whole = modal_true(pool);
    vec_each (state, lack) {
        if (!parts.count || modal_holds(pool, whole, *state)) {
            vec_push(scratch, &parts, explain_pair(with, has, *state));
            whole = modal_and(pool, whole, vec_last(&parts));
        }
    }
    whole = modal_true(pool);
    for (size_t i = 0; i < parts.count; i++) {
        const modal *tried = parts.items[i];
        parts.items[i] = modal_true(pool);
        if (i + 1 == parts.count || !excludes_all(pool, parts.items, parts.count, lack))
            whole = modal_and(pool, whole, parts.items[i] = tried);
    }
    arena_close(scratch);
    return whole;
}

const modal *explain_state(explainer *with, uint32_t has, index_vec *lack)
{
    states_normalise(lack);
    return conjoin(with, has, lack);
}

const modal *explain_sets(explainer *with, index_vec *have, index_vec *lack)
{
    modal_pool *pool = &with->pool;
    states_normalise(have);
    states_normalise(lack);
    const modal *made = conjoin(with, have->items[0], lack);
    for (size_t i = 1; i < have->count; i++)
        if (!modal_holds(pool, made, have->items[i]))
            made = modal_or(pool, made, conjoin(with, have->items[i], lack));
    return made;
}

/* ---- Whole sides ---- */

typedef struct {
    explainer *with;
    side_teller *tell;
    const index_vec *own, *others;
    const modal *found; /* it holds in some of `own`, and in none of `others` */
    bool is_swapped;
} search;

static void tell_directly(void *argument)
{
    search *job = argument;
    job->found = job->tell(job->with, job->own, job->others);
}

/* What lies above the pair is too long to show, but the way on leads to the innermost formulas. */
static void go_deeper(void *argument)
{
    explainer *with = ((search *)argument)->with;
    uint64_t pair = with->too_deep - 1;
    with->too_deep = with->depth = 0;
    explain_pair(with, (uint32_t)(pair >> 32), (uint32_t)pair);
}

static size_t count_holders(modal_pool *pool, const modal *asked, const index_vec *states)
{
    size_t count = 0;
    vec_each (state, states)
        count += modal_holds(pool, asked, *state);
    return count;
}

static void try_shortcut(search *job, const modal *inner)
{
    modal_pool *pool = &job->with->pool;
    if (job->found && 2 * (inner->size + 1) > job->found->size)
        return;
    const modal *tried = modal_eventually(pool, inner);
    bool in_own = count_holders(pool, tried, job->own);
    bool in_others = count_holders(pool, tried, job->others);
    if (in_own != in_others && (in_own || job->with->is_symmetric)) {
        job->found = tried;
        job->is_swapped = in_others;
    }
}

static void find_formula(void *argument)
{
    search *job = argument;
    explainer *with = job->with;
    budget *budget = arena_budget(with->pool.arena);
    budget_try(budget, UNLIMITED_EFFORT, tell_directly, job);
    while (with->too_deep)
        budget_try(budget, UNLIMITED_EFFORT, go_deeper, job);
    if (job->found && job->found->size <= READABLE_SIZE)
        return;
    vec_each (inner, &with->firsts) {
        try_shortcut(job, *inner);
        if (with->is_symmetric)
            try_shortcut(job, modal_not(&with->pool, *inner));
    }
}

explanation explain_sides(explainer *with, side_teller *tell, const index_vec *own,
                          const index_vec *others)
{
    modal_pool *pool = &with->pool;
    budget *budget = arena_budget(pool->arena);
    budget->progress.phase = "explaining";
    search job = {.with = with, .tell = tell, .own = own, .others = others};
    budget_try(budget, LEAST_EFFORT + (uint64_t)EFFORT_FOR_AN_EDGE * lts_edge_count(pool->system),
               find_formula, &job);
    if (!job.found)
        return (explanation){0};
    const index_vec *some = job.is_swapped ? others : own, *none = job.is_swapped ? own : others;
    if (none->count && (some->count == 1 || count_holders(pool, job.found, some) == some->count))
        return (explanation){job.found, !job.is_swapped};
    pool->most_size++;
    return (explanation){modal_not(pool, job.found), job.is_swapped};
}
