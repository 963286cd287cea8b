/* Giving the steps of a run that was found under symmetry their true names. */
#include <string.h>

#include "base/map.h"
#include "engine/timed/symmetry.h"

typedef struct {
    const symmetry *by;
    composer *steps;
    cell *state;
    uint32_t *clocks, *packed;
    const clock_reset **last_resets; /* by clock */
} restorer;

static uint64_t hash_guard(const restorer *work, const offer *made)
{
    uint64_t hash = 1;
    for (uint32_t k = made->guard.first; k < made->guard.first + made->guard.count; k++) {
        constraint each = constraint_placed(work->steps->constraints.items[k], work->clocks);
        hash += scramble(scramble(pair_key(each.left, each.right)) + (uint32_t)each.limit);
    }
    return scramble(hash);
}

static uint64_t hash_guards(const restorer *work, slice members)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < members.count; i++)
        hash += hash_guard(work, composer_member(work->steps, members, i));
    return hash;
}

/* Of each clock, only the last reset counts. */
static uint64_t hash_resets(const restorer *work, const arrival *next)
{
    uint64_t hash = 0;
    vec_each (reset, &next->resets)
        work->last_resets[reset->clock] = reset;
    vec_each (reset, &next->resets)
        if (work->last_resets[reset->clock] == reset)
            hash += scramble(~pair_key(work->clocks[reset->clock], (uint32_t)reset->value));
    return hash;
}

/* A hash of all that an action does, as it would be after `renaming` if that is not NULL. Actions
 * that agree in this serve alike; replay has the last word. */
static uint64_t hash_action(restorer *work, const action *taken, const uint8_t *renaming)
{
    const symmetry *by = work->by;
    const arrival *next = composer_fire(work->steps, taken);
    uint32_t clock_count = (uint32_t)by->plan->network->clocks.count;
    uint32_t *origins = work->clocks + clock_count;
    memcpy(work->state, next->state, by->plan->addresses.count * sizeof(cell));
    for (uint32_t i = 0; i < clock_count; i++)
        origins[i] = i;
    if (renaming)
        symmetry_rename(by, renaming, work->state, origins);
    for (uint32_t i = 0; i < clock_count; i++)
        work->clocks[origins[i]] = i;

    uint64_t hash = scramble(hash_guards(work, taken->movers) + taken->priority) +
                    hash_guards(work, taken->decliners);
    if (next->sojourn.mishap.site)
        return hash + is_gap(next->sojourn.mishap.site);
    hash += hash_resets(work, next);
    pack(by->packing, work->state, work->packed);
    for (size_t i = 0; i < packing_words(by->packing); i++)
        hash = scramble(hash + work->packed[i] + 2);
    return hash;
}

static const void *keep_wanted(void *work, const void *wanted, const offer *made, bool joins)
{
    return map_find(wanted, hash_guard(work, made) + joins) ? wanted : NULL;
}

/* The action of `real` that does what one of the visited state would after `renaming`. It is the
 * last that was fired. */
static action_id counterpart(restorer *work, budget *budget, action_id id, const uint8_t *renaming,
                             const cell *real)
{
    composer *steps = work->steps;
    const action *taken = composer_action(steps, id);
    budget_require(budget, taken, "a model is not symmetric");
    uint64_t wanted = hash_action(work, taken, renaming);
    arena *scratch = arena_open_scratch(budget);
    map guards = {0};
    for (int joins = 0; joins < 2 && id >= FIRST_POLLED_ACTION; joins++) {
        slice members = joins ? taken->movers : taken->decliners;
        for (uint32_t i = 0; i < members.count; i++)
            map_insert(scratch, &guards,
                       hash_guard(work, composer_member(steps, members, i)) + joins);
    }

    composer_visit(steps, real);
    composer_find_actions(steps);
    for (uint32_t i = 0; i < work->by->plan->network->clocks.count; i++)
        work->clocks[i] = i;
    candidates all = composer_sift(steps, scratch, (sieve){keep_wanted, work}, &guards);
    size_t i = 0;
    while (i < all.count &&
           hash_action(work, composer_action(steps, candidate(all, i)), NULL) != wanted)
        i++;
    budget_require(budget, i < all.count, "a model is not symmetric");
    id = candidate(all, i);
    arena_close(scratch);
    return id;
}

/* `undoing` led back from the names before `renaming`, and now leads back from those after. */
static void follow(const symmetry *by, uint8_t *undoing, const uint8_t *renaming)
{
    vec_each (set, &by->sets) {
        uint8_t new_names[MOST_MEMBERS];
        for (uint32_t i = 0; i < set->size; i++)
            new_names[renaming[set->first + i]] = (uint8_t)i;
        for (uint32_t i = set->first; i < set->first + set->size; i++)
            undoing[i] = new_names[undoing[i]];
    }
}

void symmetry_restore(const symmetry *by, budget *budget, const uint8_t *const *renamings,
                      action_id *actions, size_t count)
{
    arena *scratch = arena_open_scratch(budget);
    size_t cells = by->plan->addresses.count, clocks = by->plan->network->clocks.count;
    restorer work = {by,
                     composer_new(scratch, by->plan),
                     arena_array(scratch, cell, cells),
                     arena_array(scratch, uint32_t, 2 * clocks),
                     arena_array(scratch, uint32_t, packing_words(by->packing)),
                     arena_array(scratch, const clock_reset *, clocks)};
    composer *steps = work.steps;
    cell *real = arena_copy(scratch, steps->arrival.state, cells * sizeof(cell));
    uint8_t *undoing = arena_array(scratch, uint8_t, by->members);
    uint8_t *doing = arena_array(scratch, uint8_t, by->members);
    vec_each (set, &by->sets)
        for (uint32_t i = 0; i < set->size; i++)
            undoing[set->first + i] = (uint8_t)i;

    for (size_t i = 0; i < count; i++) {
        follow(by, undoing, renamings[i]);
        vec_each (set, &by->sets)
            for (uint32_t member = 0; member < set->size; member++)
                doing[set->first + undoing[set->first + member]] = (uint8_t)member;
        memcpy(work.state, real, cells * sizeof(cell));
        symmetry_rename(by, doing, work.state, work.clocks);
        composer_visit(steps, work.state);
        composer_find_actions(steps);
        actions[i] = counterpart(&work, budget, actions[i], undoing, real);
        memcpy(real, steps->arrival.state, cells * sizeof(cell));
    }
    arena_close(scratch);
}
