/* The boolean operations. Each has one shape: terminal cases, normalise, cache, recurse. */
#include "bdd/kernel.h"

static inline void order_operands(bdd *f, bdd *g)
{
    bdd first = *f < *g ? *f : *g;
    *g ^= *f ^ first;
    *f = first;
}

static bdd conjoin_nodes(bdd_manager *bdds, bdd f, bdd g);

/* The terminal cases stand apart so that the recursion can take them without a call. */
static inline bdd conjoin_inline(bdd_manager *bdds, bdd f, bdd g)
{
    order_operands(&f, &g);
    if (is_constant(f))
        return f == BDD_TRUE ? g : BDD_FALSE;
    if (f >> 1 == g >> 1)
        return f == g ? f : BDD_FALSE;
    return conjoin_nodes(bdds, f, g);
}

static bdd conjoin_nodes(bdd_manager *bdds, bdd f, bdd g)
{
    uint32_t top = upper_level(level_of(bdds, f), level_of(bdds, g));
    bdd result;
    if (cache_find(bdds, f, g, TAG_AND, &result))
        return result;
    count_step(bdds);

    branches fs = branches_at(bdds, f, top), gs = branches_at(bdds, g, top);
    bdd low = protect(bdds, conjoin_inline(bdds, fs.low, gs.low));
    bdd high = conjoin_inline(bdds, fs.high, gs.high);
    release(bdds, 1);

    /* Most results are an operand again, which spares a visit to the unique table. */
    if (low == fs.low && high == fs.high)
        result = f;
    else if (low == gs.low && high == gs.high)
        result = g;
    else
        result = make_node(bdds, top, low, high);
    return cache_store(bdds, f, g, TAG_AND, result);
}

bdd conjoin(bdd_manager *bdds, bdd f, bdd g)
{
    return conjoin_inline(bdds, f, g);
}

static bdd differ(bdd_manager *bdds, bdd f, bdd g)
{
    order_operands(&f, &g);
    if (is_constant(f) || f >> 1 == g >> 1)
        return f ^ g;

    bdd negated = (f ^ g) & 1, result;
    f &= ~1U;
    g &= ~1U;
    if (cache_find(bdds, f, g, TAG_XOR, &result))
        return result ^ negated;
    count_step(bdds);

    uint32_t top = upper_level(level_of(bdds, f), level_of(bdds, g));
    branches fs = branches_at(bdds, f, top), gs = branches_at(bdds, g, top);
    bdd low = protect(bdds, differ(bdds, fs.low, gs.low));
    bdd high = differ(bdds, fs.high, gs.high);
    release(bdds, 1);
    return cache_store(bdds, f, g, TAG_XOR, make_node(bdds, top, low, high)) ^ negated;
}

static bdd choose(bdd_manager *bdds, bdd f, bdd g, bdd h)
{
    if (f == BDD_TRUE || g == h)
        return g;
    if (f == BDD_FALSE)
        return h;
    if (g == BDD_TRUE || g == f)
        return disjoin(bdds, f, h);
    if (g == BDD_FALSE || g == bdd_not(f))
        return conjoin(bdds, bdd_not(f), h);
    if (h == BDD_TRUE || h == bdd_not(f))
        return disjoin(bdds, bdd_not(f), g);
    if (h == BDD_FALSE || h == f)
        return conjoin(bdds, f, g);

    bdd negated = h & 1, result;
    g ^= negated;
    h ^= negated;
    if (cache_find(bdds, f, g, h, &result))
        return result ^ negated;
    count_step(bdds);

    uint32_t top = upper_level(level_of(bdds, f), level_of(bdds, g));
    top = upper_level(top, level_of(bdds, h));
    branches fs = branches_at(bdds, f, top), gs = branches_at(bdds, g, top);
    branches hs = branches_at(bdds, h, top);
    bdd low = protect(bdds, choose(bdds, fs.low, gs.low, hs.low));
    bdd high = choose(bdds, fs.high, gs.high, hs.high);
    release(bdds, 1);
    return cache_store(bdds, f, g, h, make_node(bdds, top, low, high)) ^ negated;
}

static bdd restrict_to(bdd_manager *bdds, bdd f, bdd care)
{
    if (is_constant(f) || is_constant(care))
        return f;
    if (f >> 1 == care >> 1)
        return f == care ? BDD_TRUE : BDD_FALSE;

    bdd negated = f & 1, result;
    f ^= negated;
    if (cache_find(bdds, f, care, TAG_RESTRICT, &result))
        return result ^ negated;
    count_step(bdds);

    uint32_t top = upper_level(level_of(bdds, f), level_of(bdds, care));
    branches fs = branches_at(bdds, f, top), cares = branches_at(bdds, care, top);
    if (fs.low == fs.high) {
        result = restrict_to(bdds, f, protect(bdds, disjoin(bdds, cares.low, cares.high)));
        release(bdds, 1);
    } else if (cares.low == BDD_FALSE) {
        result = restrict_to(bdds, fs.high, cares.high);
    } else if (cares.high == BDD_FALSE) {
        result = restrict_to(bdds, fs.low, cares.low);
    } else {
        bdd low = protect(bdds, restrict_to(bdds, fs.low, cares.low));
        bdd high = restrict_to(bdds, fs.high, cares.high);
        release(bdds, 1);
        result = make_node(bdds, top, low, high);
    }
    return cache_store(bdds, f, care, TAG_RESTRICT, result) ^ negated;
}

bool bdd_intersects(bdd_manager *bdds, bdd f, bdd g)
{
    order_operands(&f, &g);
    if (f == BDD_FALSE || f == bdd_not(g))
        return false;
    if (f == BDD_TRUE || f == g)
        return true;

    bdd result;
    if (cache_find(bdds, f, g, TAG_INTERSECTS, &result))
        return result;
    count_step(bdds);

    uint32_t top = upper_level(level_of(bdds, f), level_of(bdds, g));
    branches fs = branches_at(bdds, f, top), gs = branches_at(bdds, g, top);
    result = bdd_intersects(bdds, fs.low, gs.low) || bdd_intersects(bdds, fs.high, gs.high);
    return cache_store(bdds, f, g, TAG_INTERSECTS, result);
}

static bdd start_and(bdd_manager *bdds, const operands *given)
{
    return conjoin(bdds, given->f, given->g);
}

static bdd start_xor(bdd_manager *bdds, const operands *given)
{
    return differ(bdds, given->f, given->g);
}

static bdd start_ite(bdd_manager *bdds, const operands *given)
{
    return choose(bdds, given->f, given->g, given->h);
}

static bdd start_restrict(bdd_manager *bdds, const operands *given)
{
    return restrict_to(bdds, given->f, given->g);
}

bdd bdd_and(bdd_manager *bdds, bdd f, bdd g)
{
    return run_operation(bdds, start_and, (operands){.f = f, .g = g});
}

bool bdd_and_within(bdd_manager *bdds, bdd f, bdd g, size_t node_limit, bdd *result)
{
    return run_within(bdds, start_and, (operands){.f = f, .g = g}, node_limit, result);
}

bdd bdd_or(bdd_manager *bdds, bdd f, bdd g)
{
    return bdd_not(bdd_and(bdds, bdd_not(f), bdd_not(g)));
}

bdd bdd_without(bdd_manager *bdds, bdd f, bdd g)
{
    return bdd_and(bdds, f, bdd_not(g));
}

bdd bdd_xor(bdd_manager *bdds, bdd f, bdd g)
{
    return run_operation(bdds, start_xor, (operands){.f = f, .g = g});
}

bdd bdd_ite(bdd_manager *bdds, bdd condition, bdd then, bdd otherwise)
{
    return run_operation(bdds, start_ite, (operands){.f = condition, .g = then, .h = otherwise});
}

bdd bdd_restrict(bdd_manager *bdds, bdd f, bdd care)
{
    return run_operation(bdds, start_restrict, (operands){.f = f, .g = care});
}

static bdd start_variable(bdd_manager *bdds, const operands *given)
{
    uint32_t level = bdds->level_of.items[*(const uint32_t *)given->context];
    return make_node(bdds, level, BDD_FALSE, BDD_TRUE);
}

bdd bdd_variable(bdd_manager *bdds, uint32_t variable)
{
    return run_operation(bdds, start_variable, (operands){.context = &variable});
}

typedef struct {
    const bool *listed, *values; /* by variable */
} cube_request;

static bdd start_cube(bdd_manager *bdds, const operands *given)
{
    const cube_request *request = given->context;
    bdd cube = BDD_TRUE;
    for (uint32_t level = bdds->levels; level--;) {
        uint32_t variable = bdds->variable_at.items[level];
        if (!request->listed[variable])
            continue;
        cube = request->values[variable] ? make_node(bdds, level, BDD_FALSE, cube)
                                         : make_node(bdds, level, cube, BDD_FALSE);
    }
    return cube;
}

bdd bdd_cube(bdd_manager *bdds, const index_vec *variables, const bool *values)
{
    arena *scratch = arena_open_scratch(bdds->budget);
    bool *listed = arena_array(scratch, bool, bdds->levels);
    vec_each (variable, variables)
        listed[*variable] = true;
    cube_request request = {listed, values};
    bdd cube = run_operation(bdds, start_cube, (operands){.context = &request});
    arena_close(scratch);
    return cube;
}
