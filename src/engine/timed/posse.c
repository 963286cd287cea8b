#include "engine/timed/posse.h"

#include "base/stress.h"

enum {
    LEAST_FOR_THREADS = UNLESS_STRESSED(1 << 12, 2), /* zones that the first has explored alone */
    LEAST_SEEDS_FOR_THREADS = UNLESS_STRESSED(64, 1),
    SLICE_EFFORT = UNLESS_STRESSED(1 << 12, 8), /* between looks at the others */
    SEEDS_AT_ONCE = UNLESS_STRESSED(32, 1),
};

typedef struct {
    posse *posse;
    rider *rider;
    budget own_budget; /* unused by the first, which has the caller's */
    budget *budget;
    arena *arena;
    index_vec seeds; /* neighbours mostly lead the same way, so they are taken together */
    uint64_t spent;  /* in the latest round */
    char padding[64];
} mount;

struct posse_inner {
    zone_graph *graph;
    quarry sought;
    const probe *trigger;
    store_table *finished;
    mount *mounts;
    uint64_t effort;
    atomic_size_t taken; /* from the end of the seeds */
    atomic_bool is_pausing;
};

static void hire(mount *own)
{
    const struct posse_inner *inner = own->posse->inner;
    if (own->rider->hunt)
        return;
    if (!own->arena)
        own->arena = arena_open(own->budget);
    hunt *hired = hunt_new(own->arena, inner->graph, &inner->sought, inner->finished,
                           inner->trigger ? 0 : (unsigned)(own - inner->mounts));
    if (!inner->trigger)
        hunt_from_start(hired);
    own->rider->hunt = hired;
}

static bool take_seeds(mount *own)
{
    const index_vec *all = &own->posse->seeds;
    size_t taken = atomic_fetch_add(&own->posse->inner->taken, SEEDS_AT_ONCE);
    size_t end = taken < all->count ? all->count - taken : 0;
    for (size_t i = end > SEEDS_AT_ONCE ? end - SEEDS_AT_ONCE : 0; i < end; i++)
        vec_push(own->arena, &own->seeds, all->items[i]);
    return end > 0;
}

/* A covered seed is left to the zone that covers it. Returns false if there is none. */
static bool start_at_seed(mount *own)
{
    const struct posse_inner *inner = own->posse->inner;
    while (own->seeds.count || take_seeds(own)) {
        own->rider->seed = vec_pop(&own->seeds);
        const reach_node *at = store_at(inner->graph->store, own->rider->seed);
        if (reach_node_has(at, NODE_IS_COVERED))
            continue;
        hunt_from(own->rider->hunt, at->state, at->zone, inner->trigger,
                  (constraint){0, 0, AT_MOST_ZERO});
        return true;
    }
    return false;
}

static void ride(void *argument)
{
    mount *own = argument;
    struct posse_inner *inner = own->posse->inner;
    uint64_t start = own->budget->effort;
    hire(own);
    hunt *hunted = own->rider->hunt;
    while (own->spent < inner->effort &&
           !atomic_load_explicit(&inner->is_pausing, memory_order_relaxed)) {
        if (inner->trigger && hunt_is_idle(hunted) && !start_at_seed(own))
            return;
        if (hunt_advance(hunted, SLICE_EFFORT) || (!inner->trigger && hunt_is_idle(hunted)))
            inner->is_pausing = true;
        own->spent = own->budget->effort - start;
    }
}

static bool has_work(const mount *own)
{
    return own->seeds.count || (own->rider->hunt && !hunt_is_idle(own->rider->hunt));
}

static bool needs_help(const posse *of)
{
    bool does = of->riders->hunt->explored >= LEAST_FOR_THREADS &&
                (!of->inner->trigger || of->seeds.count >= LEAST_SEEDS_FOR_THREADS);
    for (unsigned i = 1; i < of->count; i++)
        does |= has_work(&of->inner->mounts[i]);
    return does && of->count > 1;
}

void posse_advance(posse *of, uint64_t effort)
{
    struct posse_inner *inner = of->inner;
    budget *caller = inner->mounts->budget;
    inner->taken = 0;
    inner->is_pausing = false;
    for (unsigned i = 0; i < of->count; i++)
        inner->mounts[i].spent = 0;
    if (needs_help(of)) {
        inner->effort = effort;
        arena *scratch = arena_open_scratch(caller);
        budget_share *shares = arena_array(scratch, budget_share, of->count);
        for (unsigned i = 0; i < of->count; i++)
            shares[i] = (budget_share){inner->mounts[i].budget, &inner->mounts[i]};
        budget_run_together(shares, of->count, ride, &inner->is_pausing);
        arena_close(scratch);
    } else {
        uint64_t alone = (uint64_t)SLICE_EFFORT * LEAST_SEEDS_FOR_THREADS;
        inner->effort = of->count > 1 && !inner->trigger && effort > alone ? alone : effort;
        ride(inner->mounts);
    }
    store_tidy(inner->graph->store);
    of->seeds.count -= inner->taken < of->seeds.count ? inner->taken : of->seeds.count;
    uint64_t longest = 0;
    for (unsigned i = 0; i < of->count; i++)
        longest = inner->mounts[i].spent > longest ? inner->mounts[i].spent : longest;
    budget_spend(caller, longest - inner->mounts->spent + 1);
}

bool posse_has_caught_up(const posse *of)
{
    unsigned working = 0, hired = 0;
    for (unsigned i = 0; i < of->count; i++) {
        working += has_work(&of->inner->mounts[i]);
        hired += of->riders[i].hunt != NULL;
    }
    return of->inner->trigger ? !working && !of->seeds.count : working < hired;
}

uint64_t posse_explored(const posse *of)
{
    uint64_t explored = 0;
    for (unsigned i = 0; i < of->count; i++)
        explored += of->riders[i].hunt ? of->riders[i].hunt->explored : 0;
    return explored;
}

static void dismiss(void *resource)
{
    const posse *of = resource;
    for (unsigned i = 0; i < of->count; i++)
        arena_close(of->inner->mounts[i].arena);
}

posse *posse_new(arena *arena, zone_graph *graph, const quarry *sought, const probe *trigger,
                 unsigned threads)
{
    posse *made = arena_new(arena, posse);
    *made = (posse){arena_array(arena, rider, threads), threads,
                    .inner = arena_new(arena, struct posse_inner)};
    *made->inner = (struct posse_inner){graph, *sought, trigger,
                                        trigger ? store_table_new(arena, graph->store) : NULL,
                                        .mounts = arena_array(arena, mount, threads)};
    for (unsigned i = 0; i < threads; i++) {
        mount *each = &made->inner->mounts[i];
        each->posse = made;
        each->rider = &made->riders[i];
        each->own_budget.limits = arena_budget(arena)->limits;
        each->budget = i ? &each->own_budget : arena_budget(arena);
    }
    arena_defer(arena, dismiss, made);
    hire(made->inner->mounts);
    return made;
}
