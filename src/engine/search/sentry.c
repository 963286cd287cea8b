#include "engine/search/sentry.h"

#include "base/bits.h"

enum {
    HEAVY_ENTRY = 2000, /* nodes */
    SHARED_ENTRY = 200, /* likewise, where entries cannot be made to measure */
    MOST_COPIES = 4,    /* of all the conditions, in entries made to measure */
    FREE_NODES = 4000,
    MOST_PAIRS = 1 << 24, /* of a conjunct and a command */
};

typedef struct {
    const code *test;
    size_t size;
    address_ranges reads;
} conjunct;

typedef struct {
    plan *plan;
    arena *scratch;
    VEC(conjunct) conjuncts;
    size_t size;
} watch;

/* Conjuncts keep their order, since a later one may rely on the earlier. */
static void split(watch *all, const code *condition)
{
    const code *const *parts = condition->operands;
    if (condition->op == CODE_IF && !condition->returns && !parts[0]->writes &&
        code_is_constant(parts[2]) && !parts[2]->low) {
        split(all, parts[0]);
        split(all, parts[1]);
    } else if (!code_is_constant(condition) || !condition->low) {
        conjunct made = {plan_enclose(all->plan, condition), code_size(condition, HEAVY_ENTRY),
                         dossier_footprint(all->plan->dossier, all->scratch, condition).reads};
        vec_push(all->scratch, &all->conjuncts, made);
        all->size += made.size;
    }
}

static bool overlap(const address_ranges *first, const address_ranges *second)
{
    for (size_t i = 0, j = 0; i < first->count && j < second->count;) {
        if (first->items[i].high < second->items[j].low)
            i++;
        else if (second->items[j].high < first->items[i].low)
            j++;
        else
            return true;
    }
    return false;
}

/* Entries for the chosen conjuncts, or all. `entry_of`, unless NULL, hears where each has gone. */
static index_vec compile(watch *all, const uint64_t *chosen, size_t heaviest, vm_entry *entry_of)
{
    plan *in = all->plan;
    index_vec entries = {0};
    for (size_t first = 0, end = 0; first < all->conjuncts.count; first = end) {
        const code *together = NULL;
        for (size_t size = 0; end < all->conjuncts.count && size < heaviest; end++)
            size += !chosen || bits_has(chosen, end) ? all->conjuncts.items[end].size : 0;
        for (size_t i = end; i-- > first;) {
            const code *test = all->conjuncts.items[i].test;
            if (!chosen || bits_has(chosen, i))
                together = together ? code_and(&in->program, test, together) : test;
        }
        if (!together)
            continue;
        vm_entry entry = vm_add(in->image, together);
        vec_push(in->arena, &entries, entry);
        for (size_t i = first; entry_of && i < end; i++)
            entry_of[i] = entry;
    }
    return entries;
}

static void share_entries(watch *all, sentry made, uint64_t *const *touched)
{
    vm_entry *entry_of = arena_array(all->scratch, vm_entry, all->conjuncts.count);
    made.entries[NO_LINEAGE] = compile(all, NULL, SHARED_ENTRY, entry_of);
    for (size_t rank = 0; rank < all->plan->ranked.count; rank++) {
        index_vec *own = &made.entries[rank + 1];
        for (size_t i = 0; i < all->conjuncts.count; i++)
            if (bits_has(touched[rank], i) && (!own->count || vec_last(own) != entry_of[i]))
                vec_push(all->plan->arena, own, entry_of[i]);
    }
}

static void fit_entries(watch *all, sentry made, const step_footprint *steps)
{
    size_t ranks = all->plan->ranked.count, size = 0;
    uint64_t **touched = arena_array(all->scratch, uint64_t *, ranks);
    uint32_t *first_alike = arena_array(all->scratch, uint32_t, ranks);
    name_table sets = {.arena = all->scratch};
    uint32_t *first_with = arena_array(all->scratch, uint32_t, ranks), set_count = 0;
    for (uint32_t rank = 0; rank < ranks; rank++) {
        size_t own_size = 0;
        touched[rank] = bits_new(all->scratch, all->conjuncts.count);
        for (size_t i = 0; i < all->conjuncts.count; i++) {
            if (overlap(&all->conjuncts.items[i].reads, &steps[rank].writes)) {
                bits_add(touched[rank], i);
                own_size += all->conjuncts.items[i].size;
            }
        }
        uint32_t set =
            name_intern(&sets, touched[rank], bits_words(all->conjuncts.count) * sizeof(uint64_t))
                ->id;
        if (set == set_count) {
            first_with[set_count++] = rank;
            size += own_size;
        }
        first_alike[rank] = first_with[set];
    }
    if (size > MOST_COPIES * all->size + FREE_NODES) {
        share_entries(all, made, touched);
        return;
    }
    made.entries[NO_LINEAGE] = compile(all, NULL, HEAVY_ENTRY, NULL);
    for (size_t rank = 0; rank < ranks; rank++)
        made.entries[rank + 1] = first_alike[rank] < rank
                                     ? made.entries[first_alike[rank] + 1]
                                     : compile(all, touched[rank], HEAVY_ENTRY, NULL);
}

sentry sentry_new(plan *in, const step_footprint *steps, const code *const *conditions,
                  size_t count)
{
    sentry made = {arena_array(in->arena, index_vec, in->ranked.count + 1)};
    watch all = {.plan = in, .scratch = arena_open_scratch(arena_budget(in->arena))};
    for (size_t i = 0; i < count; i++)
        split(&all, conditions[i]);
    if (steps && all.conjuncts.count * in->ranked.count <= MOST_PAIRS) {
        fit_entries(&all, made, steps);
    } else {
        index_vec entries = compile(&all, NULL, HEAVY_ENTRY, NULL);
        for (size_t i = 0; i <= in->ranked.count; i++)
            made.entries[i] = entries;
    }
    arena_close(all.scratch);
    return made;
}
