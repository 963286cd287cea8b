/* The kernel's boolean operations and questions, against BuDDy. */
#include <math.h>

#include "twins.h"

enum {
    PAIRS = 7,
    ROUNDS = 300,
};

static bool reads(reference f, uint32_t variable)
{
    return buddy_exists(f, variable) != f;
}

static void connectives(rig *rig)
{
    static const buddy_operator operators[] = {APPLY_AND, APPLY_XOR, APPLY_OR, APPLY_WITHOUT};
    twin f = twin_random(rig), g = twin_random(rig), h = twin_random(rig);
    if (below(rig, 8) == 0)
        g = below(rig, 2) ? f : twin_not(f);
    if (below(rig, 8) == 0)
        h = twin_not(below(rig, 2) ? f : g);
    twin result = twin_apply(rig, f, operators[below(rig, 4)], g);
    expect(rig, result.ours, result.theirs);
    expect(rig, bdd_ite(rig->bdds, f.ours, g.ours, h.ours),
           buddy_ite(f.theirs, g.theirs, h.theirs));
}

static void bounded_conjunction(rig *rig)
{
    twin f = twin_random(rig), g = twin_random(rig);
    reference both = buddy_apply(f.theirs, APPLY_AND, g.theirs);
    assert_int_equal(bdd_intersects(rig->bdds, f.ours, g.ours), both != REFERENCE_FALSE);
    bdd result = BDD_FALSE;
    if (!bdd_and_within(rig->bdds, f.ours, g.ours, below(rig, 40), &result))
        assert_true(bdd_and_within(rig->bdds, f.ours, g.ours, 1 << 2 * PAIRS, &result));
    expect(rig, result, both);
    twin rest = twin_apply(rig, f, APPLY_WITHOUT, g);
    assert_false(bdd_intersects(rig->bdds, rest.ours, g.ours));
    expect(rig, rest.ours, rest.theirs);
}

static void cubes_and_cofactors(rig *rig)
{
    bool values[MOST_VARIABLES];
    random_values(rig, values);
    variable_set chosen = random_next(&rig->random);
    index_vec variables = list_variables(rig, chosen & random_next(&rig->random));
    twin f = twin_random(rig);
    reference cube = REFERENCE_TRUE, cofactor = f.theirs;
    vec_each (v, &variables) {
        cube = buddy_apply(cube, values[*v] ? APPLY_AND : APPLY_WITHOUT, buddy_variable(*v));
        cofactor = buddy_substitute(cofactor, *v, values[*v]);
    }
    bdd ours = bdd_cube(rig->bdds, &variables, values);
    expect(rig, ours, cube);
    expect(rig, bdd_restrict(rig->bdds, f.ours, ours), cofactor);
}

static void restriction(rig *rig)
{
    twin f = twin_random(rig), care = twin_random(rig);
    bdd result = bdd_restrict(rig->bdds, f.ours, care.ours);
    index_vec support = bdd_support(rig->bdds, rig->arena, result);
    vec_each (v, &support)
        assert_true(reads(f.theirs, *v));
    expect(rig, bdd_and(rig->bdds, result, care.ours),
           buddy_apply(f.theirs, APPLY_AND, care.theirs));
}

static uint32_t level(const rig *rig, uint32_t variable)
{
    return 2 * bdd_pair_position(rig->bdds, variable / 2) + variable % 2;
}

/* The distinct cofactors along `order`, where a function and its complement are one. */
static size_t count_nodes(rig *rig, reference f, const uint32_t *order, map *seen)
{
    if (f <= REFERENCE_TRUE || map_find(seen, (uint64_t)f))
        return 0;
    map_insert(rig->arena, seen, (uint64_t)f)->number = 1;
    map_insert(rig->arena, seen, (uint64_t)buddy_not(f))->number = 1;
    while (!reads(f, *order))
        order++;
    return 1 + count_nodes(rig, buddy_substitute(f, *order, REFERENCE_FALSE), order, seen) +
           count_nodes(rig, buddy_substitute(f, *order, REFERENCE_TRUE), order, seen);
}

static void support_and_size(rig *rig)
{
    twin f = twin_random(rig);
    expect(rig, f.ours, f.theirs);
    uint32_t order[MOST_VARIABLES] = {0};
    for (uint32_t v = 0; v < variable_count(rig); v++)
        order[level(rig, v)] = v;
    index_vec expected = {0}, support = bdd_support(rig->bdds, rig->arena, f.ours);
    for (uint32_t i = 0; i < variable_count(rig); i++)
        if (reads(f.theirs, order[i]))
            vec_push(rig->arena, &expected, order[i]);
    assert_int_equal(support.count, expected.count);
    assert_memory_equal(support.items, expected.items, expected.count * sizeof(uint32_t));
    assert_int_equal(bdd_size(rig->bdds, f.ours), count_nodes(rig, f.theirs, order, &(map){0}));
}

static void satisfaction(rig *rig)
{
    twin f = twin_random(rig);
    expect(rig, f.ours, f.theirs);
    if (f.theirs == REFERENCE_FALSE)
        return;
    bool wanted[MOST_VARIABLES], values[MOST_VARIABLES];
    random_values(rig, wanted);
    memcpy(values, wanted, sizeof values);
    bdd_satisfy(rig->bdds, f.ours, values);
    assert_true(buddy_evaluate(f.theirs, values));
    for (uint32_t v = 0; v < variable_count(rig); v++) {
        if (values[v] != wanted[v]) {
            values[v] = wanted[v];
            assert_false(buddy_evaluate(f.theirs, values)); /* the change was needed */
            values[v] = !wanted[v];
        }
    }
}

static void census(rig *rig)
{
    variable_set counted = random_next(&rig->random);
    index_vec variables = list_variables(rig, counted);
    twin f = twin_random_over(rig, counted);
    expect(rig, f.ours, f.theirs);
    bdd_census *solutions = bdd_census_new(rig->bdds, rig->arena, f.ours, &variables);
    size_t total = (size_t)ldexp(buddy_density(f.theirs), (int)variables.count);
    assert_int_equal(mpz_get_ui(bdd_census_total(solutions)), total);
    bool *seen = arena_array(rig->arena, bool, (size_t)1 << variables.count);
    for (mp_limb_t number = 0; number < total; number++) {
        bool values[MOST_VARIABLES];
        random_values(rig, values);
        mpz_t index;
        bdd_census_solution(solutions, mpz_roinit_n(index, &number, 1), values);
        assert_true(buddy_evaluate(f.theirs, values));
        size_t code = 0;
        vec_each (v, &variables)
            code = 2 * code + values[*v];
        assert_false(seen[code]);
        seen[code] = true;
    }
}

/* Whether the first `width` variables equal as many from the second half. Most orders are bad. */
static twin equal_words(rig *rig, uint32_t width)
{
    twin equal = twin_of(rig, REFERENCE_TRUE);
    uint32_t half = variable_count(rig) / 2, turn = below(rig, half);
    for (uint32_t bit = 0; bit < width && bit < half; bit++) {
        twin other = twin_variable(rig, half + (bit + turn) % half);
        twin differs = twin_apply(rig, twin_variable(rig, bit), APPLY_XOR, other);
        equal = twin_apply(rig, equal, APPLY_WITHOUT, differs);
    }
    return equal;
}

/* Large enough for the kernel to grow, collect and reorder by itself within operations. */
static void large_diagrams(rig *rig)
{
    twin f = equal_words(rig, 14), g = equal_words(rig, 3);
    twin result = twin_apply(rig, f, APPLY_XOR, g);
    expect(rig, result.ours, result.theirs);
}

typedef struct {
    rig *rig;
    twin f, g;
} interrupted_work;

static void work_until_stopped(void *argument)
{
    interrupted_work *work = argument;
    bdd_manager *bdds = work->rig->bdds;
    bdd_and(bdds, bdd_xor(bdds, work->f.ours, work->g.ours), work->f.ours);
    bdd_reorder(bdds);
}

static void stops(rig *rig)
{
    interrupted_work work = {rig, twin_random(rig), twin_random(rig)};
    budget_try(arena_budget(rig->arena), 1U << below(rig, 14), work_until_stopped, &work);
    twin result = twin_apply(rig, work.f, APPLY_XOR, work.g);
    expect(rig, result.ours, result.theirs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME(connectives, PAIRS, ROUNDS),
        GAME(bounded_conjunction, PAIRS, ROUNDS),
        GAME(cubes_and_cofactors, PAIRS, ROUNDS),
        GAME(restriction, PAIRS, ROUNDS),
        GAME(support_and_size, PAIRS, ROUNDS),
        GAME(satisfaction, PAIRS, ROUNDS),
        GAME(census, PAIRS, ROUNDS),
        GAME(stops, PAIRS, ROUNDS),
        GAME(large_diagrams, 16, 4),
    };
    return cmocka_run_group_tests(tests, open_reference, close_reference);
}
