/* The survey's abstract runs against real ones, from sharp facts and with any amount of fuel. */
#include "term.h"

#include "flow/walk.h"

enum {
    WALKS = 12
};

typedef struct {
    arena *arena;
    possible_effect_vec effects;
    interval *stored; /* by address, with the value at the start */
} report;

static void note_effect(walker *walk, possible_effect emitted)
{
    report *made = walk->context;
    vec_push(made->arena, &made->effects, emitted);
}

static void note_write(walker *walk, interval addresses, interval values)
{
    report *made = walk->context;
    for (cell address = addresses.low; address <= addresses.high; address++)
        made->stored[address] = interval_hull(made->stored[address], values);
}

/* Tells the walker something true of most cells. */
static void hint(generator *maker, walker *walk, const cell *memory)
{
    facts_clear(&walk->now, true);
    for (cell address = (cell)maker->program->cells.count; address-- > 0;) {
        int64_t value = memory[address];
        interval near = interval_clipped(value - below(maker, 2), value + below(maker, 3));
        if (below(maker, 8))
            facts_learn(&walk->now, (fact){.address = address, .values = near});
    }
}

static void expect_facts(const facts *known, const naive_run *run)
{
    assert_true(known->is_reached);
    for (uint32_t i = 0; i < known->count; i++) {
        const fact *claim = &known->items[i];
        assert_true(interval_has(claim->values, run->memory[claim->address]));
        assert_true(!claim->is_written || run->is_written[claim->address]);
    }
}

static void compare_walk(generator *maker, const term *source)
{
    size_t count = maker->program->cells.count;
    naive_run run = {.arena = maker->arena,
                     .memory = arena_array(maker->arena, cell, count),
                     .is_written = arena_array(maker->arena, bool, count)};
    scatter(maker, run.memory);
    report made = {.arena = maker->arena, .stored = arena_array(maker->arena, interval, count)};
    interval *ranges = arena_array(maker->arena, interval, count);
    for (size_t address = 0; address < count; address++) {
        ranges[address] = maker->program->cells.items[address].range;
        made.stored[address] = interval_of(run.memory[address]);
    }
    bool seeks_effects = below(maker, 2), is_guard = !below(maker, 3);
    walker walk = {.scratch = maker->arena,
                   .program = maker->program,
                   .always = ranges,
                   .listener = {.write = note_write, .emit = seeks_effects ? note_effect : NULL},
                   .context = &made,
                   .allowance = below(maker, 2) ? below(maker, 40) : 10000};
    hint(maker, &walk, run.memory);
    interval values = ANY_CELL;
    if (is_guard)
        walk_guard(&walk, source->built);
    else
        values = walk_code(&walk, source->built, true);

    cell value = naive_evaluate(&run, source);
    if (seeks_effects)
        expect_foreseen(&run, made.effects);
    for (size_t address = 0; !seeks_effects && address < count; address++)
        assert_true(interval_has(made.stored[address], run.memory[address]));
    if (run.fault || (is_guard && !value))
        return;
    assert_true(interval_has(values, value));
    expect_facts(&walk.now, &run);
}

static void walk_game(generator *maker)
{
    maker->is_tame = below(maker, 4);
    populate(maker);
    for (int i = 0; i < WALKS; i++) {
        int depth = 1 + (int)below(maker, 4);
        maker->is_in_routine = below(maker, 2);
        compare_walk(maker,
                     i % 2 ? random_statement(maker, depth) : random_condition(maker, depth));
    }
}

static void walks_cover_runs(void **state)
{
    (void)state;
    for_each_seed(3000, walk_game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(walks_cover_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
