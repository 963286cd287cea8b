/* The relational product, with renaming fused into it. */
#include "bdd/kernel.h"

bdd_plan *bdd_plan_new(bdd_manager *bdds, arena *owner)
{
    budget_require(bdds->budget, bdds->next_tag != UINT32_MAX, "the BDD cache is out of tags");
    bdd_plan *plan = arena_new(owner, bdd_plan);
    plan->owner = owner;
    plan->tag = bdds->next_tag++;
    return plan;
}

void bdd_plan_add(bdd_plan *plan, uint32_t variable, bdd_action action)
{
    vec_push(plan->owner, &plan->entries, (plan_entry){variable, (uint8_t)action});
}

void unload_plan(bdd_manager *bdds)
{
    vec_each (level, &bdds->plan_levels)
        bdds->actions[*level] = 0;
    bdds->plan_levels.count = 0;
    bdds->plan_tag = 0;
    bdds->plan_end = 0;
}

static void load_plan(bdd_manager *bdds, const bdd_plan *plan)
{
    unload_plan(bdds);
    vec_reserve(bdds->arena, &bdds->plan_levels, plan->entries.count);
    vec_each (entry, &plan->entries) {
        uint32_t level = bdds->level_of.items[entry->variable];
        bdds->actions[level] |= entry->action;
        bdds->plan_levels.items[bdds->plan_levels.count++] = level;
        if (level >= bdds->plan_end)
            bdds->plan_end = level + 1;
    }
    bdds->plan_tag = plan->tag;
}

static bdd product_of_nonempty(bdd_manager *bdds, bdd f, bdd g);

static inline bdd product(bdd_manager *bdds, bdd f, bdd g)
{
    return f == BDD_FALSE || g == BDD_FALSE ? BDD_FALSE : product_of_nonempty(bdds, f, g);
}

static bdd product_of_nonempty(bdd_manager *bdds, bdd f, bdd g)
{
    uint32_t f_level = level_of(bdds, f), g_level = level_of(bdds, g), tag = bdds->plan_tag;
    if (upper_level(f_level, g_level) >= bdds->plan_end)
        return conjoin(bdds, f, g);

    bdd result;
    if (cache_find(bdds, f, g, tag, &result))
        return result;
    count_step(bdds);

    f_level += (bdds->actions[f_level] & BDD_PRIME) != 0;
    uint32_t top = upper_level(f_level, g_level);
    uint8_t action = bdds->actions[top];
    branches fs = f_level == top ? branches_of(bdds, f) : (branches){f, f};
    branches gs = g_level == top ? branches_of(bdds, g) : (branches){g, g};
    __builtin_prefetch(cache_place(bdds, fs.high, gs.high, tag));
    __builtin_prefetch(node_of(bdds, fs.high));

    bdd low = product(bdds, fs.low, gs.low);
    if (low == BDD_TRUE && action & BDD_QUANTIFY)
        return cache_store(bdds, f, g, tag, BDD_TRUE);
    protect(bdds, low);
    bdd high = protect(bdds, product(bdds, fs.high, gs.high));
    if (action & BDD_QUANTIFY)
        result = disjoin(bdds, low, high);
    else
        result = make_node(bdds, top - ((action & BDD_UNPRIME) != 0), low, high);
    release(bdds, 2);
    return cache_store(bdds, f, g, tag, result);
}

bdd take_product(bdd_manager *bdds, bdd f, bdd g, const bdd_plan *plan)
{
    if (bdds->plan_tag != plan->tag)
        load_plan(bdds, plan);
    return product(bdds, f, g);
}

static bdd start_product(bdd_manager *bdds, const operands *given)
{
    return take_product(bdds, given->f, given->g, given->context);
}

bdd bdd_product(bdd_manager *bdds, bdd f, bdd g, const bdd_plan *plan)
{
    return run_operation(bdds, start_product, (operands){.f = f, .g = g, .context = plan});
}

bdd bdd_apply_chain(bdd_manager *bdds, bdd f, const bdd_chain *chain)
{
    bdd_frame frame = bdd_enter(bdds);
    for (size_t i = 0; i < chain->count; i++)
        f = bdd_leave(bdds, frame, bdd_product(bdds, f, chain->factors[i], chain->plans[i]));
    return f;
}
