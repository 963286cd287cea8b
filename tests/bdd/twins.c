#include "twins.h"

enum {
    SEEDS = 6,
    SAMPLES = 32,
    FORMULA_DEPTH = 5,
};

uint32_t below(rig *rig, uint32_t bound)
{
    return (uint32_t)random_below(&rig->random, bound);
}

uint32_t variable_count(const rig *rig)
{
    return 2 * bdd_pair_count(rig->bdds);
}

void random_values(rig *rig, bool values[MOST_VARIABLES])
{
    for (uint32_t v = 0; v < MOST_VARIABLES; v++)
        values[v] = below(rig, 2);
}

index_vec list_variables(rig *rig, variable_set variables)
{
    index_vec list = {0};
    for (uint32_t v = 0; v < variable_count(rig); v++)
        if (variables >> v & 1)
            vec_push(rig->arena, &list, v);
    return list;
}

twin twin_variable(rig *rig, uint32_t variable)
{
    return (twin){bdd_variable(rig->bdds, variable), buddy_variable(variable)};
}

twin twin_not(twin f)
{
    return (twin){bdd_not(f.ours), buddy_not(f.theirs)};
}

twin twin_apply(rig *rig, twin f, buddy_operator op, twin g)
{
    static bdd (*const operations[])(bdd_manager *, bdd, bdd) = {
        [APPLY_AND] = bdd_and,
        [APPLY_XOR] = bdd_xor,
        [APPLY_OR] = bdd_or,
        [APPLY_WITHOUT] = bdd_without,
    };
    return (twin){operations[op](rig->bdds, f.ours, g.ours), buddy_apply(f.theirs, op, g.theirs)};
}

static bdd import(rig *rig, reference f, map *known)
{
    if (f <= REFERENCE_TRUE)
        return f == REFERENCE_TRUE ? BDD_TRUE : BDD_FALSE;
    const map_value *entry = map_find(known, (uint64_t)f);
    if (entry)
        return (bdd)entry->number;
    bdd high = import(rig, buddy_branch(f, true), known);
    bdd low = import(rig, buddy_branch(f, false), known);
    bdd result = bdd_ite(rig->bdds, bdd_variable(rig->bdds, buddy_top(f)), high, low);
    map_insert(rig->arena, known, (uint64_t)f)->number = result;
    return result;
}

twin twin_of(rig *rig, reference f)
{
    map known = {0};
    bdd_frame frame = bdd_enter(rig->bdds);
    return (twin){bdd_leave(rig->bdds, frame, import(rig, f, &known)), f};
}

static twin random_formula(rig *rig, const index_vec *variables, unsigned depth)
{
    static const buddy_operator operators[] = {APPLY_AND, APPLY_XOR, APPLY_OR, APPLY_WITHOUT};
    if (variables->count == 0)
        return twin_of(rig, (reference)below(rig, 2));
    if (depth == 0)
        return twin_variable(rig, variables->items[below(rig, (uint32_t)variables->count)]);
    twin left = random_formula(rig, variables, depth - 1);
    twin right = random_formula(rig, variables, below(rig, depth));
    twin result = twin_apply(rig, left, operators[below(rig, 4)], right);
    return below(rig, 2) ? result : twin_not(result);
}

twin twin_random_over(rig *rig, variable_set allowed)
{
    index_vec variables = list_variables(rig, allowed);
    if (below(rig, 2))
        return random_formula(rig, &variables, below(rig, FORMULA_DEPTH + 1));
    uint32_t place = below(rig, POOL_SIZE);
    reference f = rig->pool_references[place];
    if (variables.count == variable_count(rig))
        return (twin){bdd_keep(rig->bdds, rig->pool->items[place]), f};
    for (uint32_t v = 0; v < variable_count(rig); v++)
        if (!(allowed >> v & 1))
            f = buddy_substitute(f, v, (reference)below(rig, 2));
    return twin_of(rig, f);
}

twin twin_random(rig *rig)
{
    return twin_random_over(rig, UINT64_MAX);
}

/* Equal handles show that the kernel is canonical, and samples that it means what BuDDy does. */
static void assert_same(rig *rig, bdd ours, reference theirs)
{
    assert_int_equal(ours, twin_of(rig, theirs).ours);
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        bool values[MOST_VARIABLES];
        random_values(rig, values);
        assert_int_equal(bdd_evaluate(rig->bdds, ours, values), buddy_evaluate(theirs, values));
    }
}

void expect(rig *rig, bdd ours, reference theirs)
{
    disturb(rig);
    assert_same(rig, ours, theirs);
    uint32_t place = below(rig, POOL_SIZE);
    rig->pool->items[place] = ours;
    rig->pool_references[place] = theirs;
}

void disturb(rig *rig)
{
    if (below(rig, 20) == 0)
        bdd_collect(rig->bdds);
    if (below(rig, 60) == 0)
        bdd_reorder(rig->bdds);
}

static void add_pairs(rig *rig, uint32_t count)
{
    uint32_t before = bdd_pair_count(rig->bdds), position = below(rig, before + 1);
    assert_int_equal(bdd_add_pairs(rig->bdds, position, count), before);
    assert_int_equal(bdd_pair_count(rig->bdds), before + count);
    bool grouped = below(rig, 2);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(bdd_pair_position(rig->bdds, before + i), position + i);
        if (grouped)
            bdd_set_group(rig->bdds, before + i, before);
    }
}

typedef struct {
    budget budget;
    const game *game;
    uint64_t seed;
} match;

static void play_one(void *argument)
{
    match *match = argument;
    const game *game = match->game;
    arena *lasting = arena_open_scratch(&match->budget);
    rig rig = {.bdds = bdd_manager_new(lasting), .random = {match->seed}};
    rig.pool = bdd_roots(rig.bdds, lasting, POOL_SIZE);
    add_pairs(&rig, game->pairs / 2);
    for (unsigned round = 0; round < game->rounds; round++) {
        uint32_t missing = game->pairs - bdd_pair_count(rig.bdds);
        if (missing > 0 && below(&rig, game->rounds / 8 + 1) == 0)
            add_pairs(&rig, 1 + below(&rig, missing));
        rig.arena = arena_open_scratch(&match->budget);
        bdd_frame frame = bdd_enter(rig.bdds);
        game->round(&rig);
        bdd_leave(rig.bdds, frame, BDD_FALSE);
        disturb(&rig);
        uint32_t place = below(&rig, POOL_SIZE);
        assert_same(&rig, rig.pool->items[place], rig.pool_references[place]);
        bdd_leave(rig.bdds, frame, BDD_FALSE);
        arena_close(rig.arena);
    }
    arena_close(lasting);
}

void play(void **state)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        limits none = {0};
        match match = {{.limits = &none}, *state, seed};
        assert_int_equal(budget_run(&match.budget, UNLIMITED_EFFORT, play_one, &match), STOP_NONE);
    }
}

int open_reference(void **state)
{
    (void)state;
    buddy_open(MOST_VARIABLES);
    return 0;
}

int close_reference(void **state)
{
    (void)state;
    buddy_close();
    return 0;
}
