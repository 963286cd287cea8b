#include "engine/cegar/trial.h"

#include "base/stress.h"
#include "engine/bounded/bmc.h"

enum {
    FIRST_SUSPECTS = UNLESS_STRESSED(16, 1),
    SUSPECT_GROWTH = 4,
    PATIENCE = UNLESS_STRESSED(1500000, 300), /* effort, before the test keeps to the run itself */

    /* To keep a few more variables costs less than to unroll so long a run. */
    LONG_RUN = UNLESS_STRESSED(100, 6),
    MOST_UNTRIED = 8,

    LEAST_PARDON_EFFORT = 30000,
    PARDON_ODDS = 4, /* clearing suspects may take so many times the effort of finding them */
};

struct trial {
    arena *arena;
    budget *budget;
    const detail_table *details;
    treatment *treatments;
    const schematic *abstraction;
    const schematic_run *run;
    hidden_details hidden;
    size_t suspect_count; /* the first of those, which are switched */
    bool follows_run;

    /* The unrolling with the present suspects. */
    arena *round;
    bmc *search;
    sat_literal *switches; /* by detail; false for one that the unrolling does not read */
    sat_literal target;
    bool is_unrolled, is_possible;
    uint64_t solving_effort;
    index_vec accused;
};

static void close_round(void *resource)
{
    trial *test = resource;
    arena_close(test->round);
    test->round = NULL;
}

trial *trial_new(arena *arena, const detail_table *details, const treatment *treatments,
                 const schematic *abstraction, const schematic_run *run)
{
    trial *test = arena_new(arena, trial);
    *test = (trial){arena,
                    arena_budget(arena),
                    details,
                    arena_copy(arena, treatments, details->gates.count * sizeof *treatments),
                    abstraction,
                    run,
                    .hidden = details_by_distance(arena, details, treatments)};
    arena_defer(arena, close_round, test);
    return test;
}

/* By bit: the solver's literal for a latch of the unrolling at that position. */
static sat_literal *latches_at(const trial *test, arena *arena, uint32_t position)
{
    unroller *unrolling = bmc_unroller(test->search);
    const cell_layout *cells = unrolling->cells;
    sat_literal *values = arena_array(arena, sat_literal, cells->machine->bit_count);
    for (uint32_t variable = 1; variable <= cells->latch_count; variable++)
        values[cells->bits[variable]] = unrolled(unrolling, position, 2 * variable);
    return values;
}

static void widen(trial *test)
{
    size_t count = test->suspect_count ? SUSPECT_GROWTH * test->suspect_count : FIRST_SUSPECTS;
    size_t most = test->suspect_count < test->hidden.light_count ? test->hidden.light_count
                                                                 : test->hidden.details.count;
    test->suspect_count = 2 * count < most ? count : most;
    test->accused = (index_vec){test->hidden.details.items, test->suspect_count, 0};
    vec_each (suspect, &test->accused)
        test->treatments[*suspect] = DETAIL_SWITCHED;

    close_round(test);
    arena *round = test->round = arena_open(test->budget);
    uint32_t *bits = arena_array(round, uint32_t, test->details->gates.count);
    const schematic *switched = details_sketch(round, test->details, test->treatments, bits);
    test->search = bmc_new(round, cell_layout_new(round, switched, true));
    const sat_literal *first = latches_at(test, round, 0);
    test->switches = arena_array(round, sat_literal, test->details->gates.count);
    vec_each (suspect, &test->accused)
        test->switches[*suspect] = bits[*suspect] ? first[bits[*suspect]] : SAT_FALSE;
    test->is_unrolled = false;
    test->solving_effort = 0;
}

static void keep_to_run(trial *test)
{
    for (uint32_t position = 0; position < test->run->positions.count; position++) {
        arena *scratch = arena_open_scratch(test->budget);
        const sat_literal *values = latches_at(test, scratch, position);
        const bool *taken = test->run->positions.items[position];
        vec_each (each, &test->abstraction->latches)
            cadical_clause(bmc_unroller(test->search)->solver,
                           values[each->bit] ^ !taken[each->bit]);
        arena_close(scratch);
    }
}

static void unroll(void *argument)
{
    trial *test = argument;
    size_t steps = test->run->positions.count - (test->run->loop == SIZE_MAX);
    test->target = bmc_target(test->search, (uint32_t)steps);
    if (test->follows_run)
        keep_to_run(test);
    test->is_unrolled = true;
}

/* With the accused switched on. If that leaves no run, only those that it took stay accused. */
static void solve(void *argument)
{
    trial *test = argument;
    cadical *solver = bmc_unroller(test->search)->solver;
    arena *scratch = arena_open_scratch(test->budget);
    sat_literal_vec assumed = {0};
    vec_push(scratch, &assumed, test->target);
    vec_each (suspect, &test->accused)
        if (test->switches[*suspect] != SAT_FALSE)
            vec_push(scratch, &assumed, test->switches[*suspect]);
    test->is_possible = cadical_solve(solver, assumed.items, assumed.count);
    arena_close(scratch);
    if (test->is_possible)
        return;
    index_vec needed = {0};
    vec_each (suspect, &test->accused)
        if (test->switches[*suspect] != SAT_FALSE &&
            cadical_needed(solver, test->switches[*suspect]))
            vec_push(test->round, &needed, *suspect);
    test->accused = needed;
}

/* Tries to do without each of the accused, the farthest first, for as long as that is cheap. */
static void pardon(trial *test)
{
    uint64_t each = LEAST_PARDON_EFFORT + test->solving_effort;
    uint64_t end = test->budget->effort + PARDON_ODDS * each;
    for (size_t place = test->accused.count;
         place-- && test->accused.count > 1 && test->budget->effort < end;) {
        index_vec before = test->accused;
        if (place >= before.count)
            continue;
        test->accused = (index_vec){0};
        for (size_t i = 0; i < before.count; i++)
            if (i != place)
                vec_push(test->round, &test->accused, before.items[i]);
        if (!budget_try(test->budget, each, solve, test) || test->is_possible)
            test->accused = before;
    }
    budget_require(test->budget, test->accused.count, "a spurious run has no cause");
}

trial_status trial_advance(trial *test, uint64_t effort)
{
    if (!test->hidden.details.count)
        return TRIAL_REAL;
    if (test->run->positions.count > LONG_RUN && test->hidden.read_count &&
        test->hidden.read_count <= MOST_UNTRIED) {
        test->accused = (index_vec){test->hidden.details.items, test->hidden.read_count, 0};
        return TRIAL_REFINES;
    }
    if (!test->round)
        widen(test);
    test->budget->progress = (progress){"testing an abstract run", test->run->positions.count, 0};
    if (!test->is_unrolled && !budget_try(test->budget, effort, unroll, test))
        return TRIAL_OPEN;
    uint64_t before = test->budget->effort;
    bool has_ended = budget_try(test->budget, effort, solve, test);
    test->solving_effort += test->budget->effort - before;
    if (!has_ended) {
        test->is_unrolled = test->follows_run || test->solving_effort < PATIENCE;
        test->follows_run |= !test->is_unrolled;
    } else if (!test->is_possible) {
        pardon(test);
        return TRIAL_REFINES;
    } else if (test->suspect_count == test->hidden.details.count) {
        return TRIAL_REAL;
    } else {
        close_round(test);
    }
    return TRIAL_OPEN;
}

schematic_run trial_run(const trial *test, arena *results)
{
    return test->hidden.details.count ? bmc_run(test->search, results) : *test->run;
}

index_vec trial_culprits(const trial *test)
{
    return test->accused;
}

index_vec trial_bystanders(const trial *test)
{
    return (index_vec){test->hidden.details.items, test->hidden.light_count, 0};
}
