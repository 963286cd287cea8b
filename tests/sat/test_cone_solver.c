/* Mapping and the cone solver, against CaDiCaL on the plain gates. */
#include "circuit/mapping.h"
#include "sat/cadical.h"
#include "sat/cone_solver.h"
#include "seeds.h"

enum {
    SEEDS = 60,
    ACTIONS = 300,
    LEVELS = 4,
    MOST_LITERALS = 6,
};

typedef struct {
    size_t solutions, refutations, higher_levels;
} tally;

typedef struct {
    sat_literal ours[MOST_LITERALS], theirs[MOST_LITERALS];
    uint32_t size;
} twin_cube;

typedef struct {
    twin_cube cube;
    clause_id id;
    uint32_t level;
} forbidden;

typedef struct {
    trial *trial;
    literal_vec roots;
    mapping cells;
    cone_solver *ours;
    cadical *theirs;
    sat_literal *gates;          /* in CaDiCaL */
    sat_literal actives[LEVELS]; /* each turns on the clauses of its level */
    VEC(forbidden) clauses;
} rig;

static literal any_literal(trial *in, const aig *graph)
{
    return 2 + pick(in, 2 * graph->gates.count - 2);
}

static void encode_plainly(rig *twins, const aig *graph)
{
    cadical *solver = twins->theirs = cadical_new(twins->trial->arena);
    twins->gates = arena_array(twins->trial->arena, sat_literal, graph->gates.count);
    for (size_t index = 1; index < graph->gates.count; index++) {
        gate read = graph->gates.items[index];
        sat_literal own = twins->gates[index] = cadical_fresh(solver);
        for (sat_literal flip = 0; flip < 2 && !gate_is_leaf(read); flip++) {
            sat_literal test = image_of(twins->gates, read.condition);
            cadical_clause(solver, sat_not(test), image_of(twins->gates, read.then) ^ flip,
                           sat_not(own) ^ flip);
            cadical_clause(solver, test, image_of(twins->gates, read.otherwise) ^ flip,
                           sat_not(own) ^ flip);
        }
    }
    for (size_t level = 0; level < LEVELS; level++)
        twins->actives[level] = cadical_fresh(solver);
}

static rig rig_new(trial *in)
{
    rig twins = {.trial = in};
    aig *graph = aig_new(in->arena);
    literal_vec leaves = {0};
    for (uint32_t bit = 0, count = 8 + pick(in, 24); bit < count; bit++) {
        vec_push(in->arena, &leaves, aig_current(graph, bit));
        vec_push(in->arena, &twins.roots, vec_last(&leaves));
    }
    for (uint32_t count = 20 + pick(in, 300); count--;) {
        literal first = any_literal(in, graph), second = any_literal(in, graph);
        size_t before = graph->gates.count;
        uint32_t kind = pick(in, 3);
        literal made = kind == 0   ? aig_and(graph, first, second)
                       : kind == 1 ? aig_xor(graph, first, second)
                                   : aig_ite(graph, first, second, any_literal(in, graph));
        if (graph->gates.count > before && !pick(in, 4))
            vec_push(in->arena, &twins.roots, made);
    }
    twins.cells = map_gates(in->arena, graph, &leaves, &twins.roots);
    twins.ours = cone_solver_new(in->arena, &twins.cells.network);
    encode_plainly(&twins, graph);
    return twins;
}

static twin_cube any_cube(rig *twins, uint32_t least)
{
    twin_cube made = {.size = least + pick(twins->trial, MOST_LITERALS - least + 1)};
    uint32_t share = (uint32_t)twins->roots.count / made.size;
    for (uint32_t i = 0; i < made.size; i++) {
        literal root =
            twins->roots.items[i * share + pick(twins->trial, share)] ^ pick(twins->trial, 2);
        made.ours[i] = mapped(&twins->cells, root);
        made.theirs[i] = image_of(twins->gates, root);
    }
    return made;
}

static void forbid_plainly(rig *twins, const twin_cube *cube, sat_literal active)
{
    sat_literal clause[MOST_LITERALS + 1] = {sat_not(active)};
    for (uint32_t i = 0; i < cube->size; i++)
        clause[i + 1] = sat_not(cube->theirs[i]);
    cadical_add(twins->theirs, clause, cube->size + 1);
}

static void add_or_raise_clause(rig *twins)
{
    trial *in = twins->trial;
    uint32_t level = pick(in, 8) ? pick(in, LEVELS) : LEVEL_FOREVER;
    forbidden *changed =
        twins->clauses.count ? &twins->clauses.items[pick(in, twins->clauses.count)] : NULL;
    if (changed && changed->level < level && !pick(in, 3)) {
        cone_solver_raise(twins->ours, changed->id, level);
    } else {
        twin_cube cube = any_cube(twins, pick(in, 8) ? 3 : 1);
        vec_push(
            in->arena, &twins->clauses,
            (forbidden){cube, cone_solver_forbid(twins->ours, cube.ours, cube.size, level), 0});
        changed = &vec_last(&twins->clauses);
    }
    changed->level = level;
    forbid_plainly(twins, &changed->cube, level < LEVELS ? twins->actives[level] : SAT_TRUE);
}

static bool ask_plainly(rig *twins, sat_literal_vec *assumed, uint32_t level, sat_literal excludes)
{
    vec_push(twins->trial->arena, assumed, excludes);
    for (; level < LEVELS; level++)
        vec_push(twins->trial->arena, assumed, twins->actives[level]);
    return cadical_solve(twins->theirs, assumed->items, assumed->count);
}

/* CaDiCaL must be able to complete a solution, and must refute a core at the level that is claimed.
 */
static void ask_both(rig *twins)
{
    trial *in = twins->trial;
    tally *counts = in->tally;
    twin_cube assumed = any_cube(twins, 1), excluded = any_cube(twins, 1);
    cone_question asked = {pick(in, LEVELS), assumed.ours, assumed.size,
                           pick(in, 2) ? excluded.ours : NULL, excluded.size};
    sat_literal excludes = cadical_fresh(twins->theirs);
    if (asked.excluded)
        forbid_plainly(twins, &excluded, excludes);
    if (pick(in, 4))
        cone_solver_unfocus(twins->ours);
    for (uint32_t i = 0; i < assumed.size; i++)
        cone_solver_focus(twins->ours, assumed.ours[i]);
    for (uint32_t i = 0; asked.excluded && i < excluded.size; i++)
        cone_solver_focus(twins->ours, excluded.ours[i]);

    bool has_solution = cone_solver_ask(twins->ours, &asked);
    sat_literal_vec plain = {0};
    for (uint32_t i = 0; i < assumed.size; i++)
        if (has_solution || cone_solver_blames(twins->ours, assumed.ours[i]))
            vec_push(in->arena, &plain, assumed.theirs[i]);
    vec_each (root, &twins->roots)
        for (literal flip = 0; has_solution && flip < 2; flip++)
            if (cone_solver_values(twins->ours)[mapped(&twins->cells, *root ^ flip)] < 0)
                vec_push(in->arena, &plain, sat_not(image_of(twins->gates, *root ^ flip)));
    uint32_t level = has_solution ? asked.level : cone_solver_level_used(twins->ours);
    assert_true(level >= asked.level);
    assert_int_equal(ask_plainly(twins, &plain, level, excludes), has_solution);
    cadical_clause(twins->theirs, sat_not(excludes));
    ++*(has_solution ? &counts->solutions : &counts->refutations);
    counts->higher_levels += level > asked.level && level < LEVELS;
}

static void play(trial *in)
{
    rig twins = rig_new(in);
    for (int i = 0; i < ACTIONS; i++)
        (pick(in, 4) ? ask_both : add_or_raise_clause)(&twins);
}

static void agrees_with_cadical(void **state)
{
    (void)state;
    tally counts = {0};
    for_seeds(SEEDS, play, &counts);
    assert_true(counts.solutions > 1000 && counts.refutations > 1000 && counts.higher_levels > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_cadical)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
