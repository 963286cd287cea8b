/* Exact counts of solutions, and the solution with a given number. */
#include "base/map.h"
#include "bdd/kernel.h"

struct bdd_census {
    bdd_manager *bdds;
    arena *arena;
    bdd root;
    uint32_t *counted_above; /* for each level, how many counted variables lie above it */
    map counts;              /* by edge: its solutions over the variables from its level down */
    mpz_t total, term, rest;
};

static void clear_numbers(void *resource)
{
    bdd_census *census = resource;
    mpz_clears(census->total, census->term, census->rest, NULL);
}

static mpz_srcptr count_from_top(bdd_census *census, bdd f);

/* The solutions of `f` over the counted variables from `level` down. */
static void count_from(bdd_census *census, mpz_ptr count, bdd f, uint32_t level)
{
    uint32_t top = level_of(census->bdds, f);
    mpz_mul_2exp(count, count_from_top(census, f),
                 census->counted_above[top] - census->counted_above[level]);
}

static mpz_srcptr count_from_top(bdd_census *census, bdd f)
{
    const map_value *known = map_find(&census->counts, f);
    if (known)
        return known->constant;
    count_step(census->bdds);
    if (is_constant(f)) {
        mpz_set_ui(census->term, f);
    } else {
        /* Both branches are counted before the shared temporaries are used. */
        branches next = branches_of(census->bdds, f);
        count_from_top(census, next.high);
        count_from(census, census->term, next.low, level_of(census->bdds, f) + 1);
        count_from(census, census->total, next.high, level_of(census->bdds, f) + 1);
        mpz_add(census->term, census->term, census->total);
    }
    size_t size = mpz_size(census->term);
    const mp_limb_t *limbs =
        arena_copy(census->arena, mpz_limbs_read(census->term), size * sizeof *limbs);
    mpz_srcptr count = mpz_roinit_n(arena_new(census->arena, __mpz_struct), limbs, (mp_size_t)size);
    map_insert(census->arena, &census->counts, f)->constant = count;
    return count;
}

bdd_census *bdd_census_new(bdd_manager *bdds, arena *arena, bdd f, const index_vec *variables)
{
    bdd_census *census = arena_new(arena, bdd_census);
    *census = (bdd_census){.bdds = bdds, .arena = arena, .root = f};
    mpz_inits(census->total, census->term, census->rest, NULL);
    arena_defer(arena, clear_numbers, census);
    census->counted_above = arena_array(arena, uint32_t, bdds->levels + 1);
    vec_each (variable, variables)
        census->counted_above[bdds->level_of.items[*variable] + 1] = 1;
    for (uint32_t level = 0; level < bdds->levels; level++)
        census->counted_above[level + 1] += census->counted_above[level];
    count_from(census, census->total, f, 0);
    return census;
}

mpz_srcptr bdd_census_total(const bdd_census *census)
{
    return census->total;
}

void bdd_census_solution(bdd_census *census, mpz_srcptr index, bool *values)
{
    const bdd_manager *bdds = census->bdds;
    bdd f = census->root;
    mpz_set(census->rest, index);
    for (uint32_t level = 0; level < bdds->levels; level++) {
        if (census->counted_above[level + 1] == census->counted_above[level])
            continue;
        branches next = branches_at(bdds, f, level);
        count_from(census, census->term, next.low, level + 1);
        bool value = mpz_cmp(census->rest, census->term) >= 0;
        if (value)
            mpz_sub(census->rest, census->rest, census->term);
        values[bdds->variable_at.items[level]] = value;
        f = value ? next.high : next.low;
    }
}
