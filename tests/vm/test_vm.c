/* The constructors and every tier against the naive evaluator. */
#include "term.h"

#include "expr/code_interval.h"
#include "vm/native.h"

enum {
    ENTRIES = 12,
    RUNS = 12,
};

static void compare_runs(generator *maker, vm *machine, vm_entry entry, const term *source)
{
    size_t bytes = maker->program->cells.count * sizeof(cell);
    scatter(maker, machine->memory);
    naive_run run = {.arena = maker->arena,
                     .memory = arena_copy(maker->arena, machine->memory, bytes)};
    cell expected = naive_evaluate(&run, source);
    machine->effects.count = 0;
    cell value = vm_run(machine, entry);

    assert_int_equal(machine->fault ? machine->fault->place.begin : 0, run.fault);
    assert_int_equal(machine->effects.count, run.effects.count);
    if (run.effects.count)
        assert_memory_equal(machine->effects.items, run.effects.items,
                            run.effects.count * sizeof(effect));
    assert_memory_equal(machine->memory, run.memory, bytes);
    if (run.fault) {
        assert_int_equal(machine->offender, run.offender);
        assert_false(interval_has(machine->allowed, run.offender));
    } else {
        assert_int_equal(value, expected);
    }
}

static void compare_tier(generator *maker, vm_tier tier, bool is_compiled, size_t count)
{
    maker->is_tame = below(maker, 2);
    populate(maker);
    vm_image *image = vm_image_new(maker->arena, maker->program, tier);
    if (is_compiled)
        native_tier_insist_on_compiler(image->natives);
    const term **sources = arena_array(maker->arena, const term *, count);
    vm_entry *entries = arena_array(maker->arena, vm_entry, count);
    for (size_t i = 0; i < count; i++) {
        int depth = 1 + (int)below(maker, 4);
        sources[i] = i % 2 ? random_statement(maker, depth) : random_value(maker, depth);
        entries[i] = vm_add(image, sources[i]->built);
    }
    vm *machine = vm_new(maker->arena, image);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(vm_is_native(machine, entries[i]), tier == TIER_NATIVE);
        for (int run = 0; run < RUNS; run++)
            compare_runs(maker, machine, entries[i], sources[i]);
    }
}

static void interpreted_game(generator *maker)
{
    compare_tier(maker, TIER_INTERPRETED, false, ENTRIES);
}

static void native_game(generator *maker)
{
    compare_tier(maker, TIER_NATIVE, false, ENTRIES);
}

static void compiled_game(generator *maker)
{
    compare_tier(maker, TIER_NATIVE, true, 8 * (size_t)ENTRIES);
}

static interval random_interval(generator *maker)
{
    interval range = below(maker, 2) ? ANY_CELL : (interval){-40, 40};
    cell first = random_in(maker, range);
    return interval_hull(interval_of(first),
                         interval_of(below(maker, 3) ? random_in(maker, range) : first));
}

/* The naive evaluator checks the bounds; these are operands that random code seldom has. */
static void bounds_game(generator *maker)
{
    cell memory[2];
    naive_run run = {.arena = maker->arena, .memory = memory};
    interval ranges[2];
    for (size_t i = 0; i < 2; i++) {
        ranges[i] = random_interval(maker);
        program_add_cell(maker->program, (cell_info){CELL_STATE, ranges[i].low, ranges[i]});
    }
    for (int op = CODE_ADD; op <= CODE_AT_MOST; op++) {
        const term *operation = make_pair(maker, op, make_load(maker, 0), make_load(maker, 1));
        for (int sample = 0; sample < RUNS; sample++) {
            memory[0] = random_in(maker, ranges[0]);
            memory[1] = random_in(maker, ranges[1]);
            naive_evaluate(&run, operation);
            if (interval_is_single(ranges[0]) && interval_is_single(ranges[1]))
                assert_int_equal(code_is_constant(operation->built), !run.fault);
        }
    }
}

static void interpreter_agrees(void **state)
{
    (void)state;
    for_each_seed(600, interpreted_game);
}

static void native_code_agrees(void **state)
{
    (void)state;
#ifdef __x86_64__
    for_each_seed(1000, native_game);
#else
    for_each_seed(2, native_game);
#endif
}

static void compiled_code_agrees(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++)
        assert_int_equal(play(seed, UNLIMITED_EFFORT, compiled_game), STOP_NONE);
}

static void bounds_hold(void **state)
{
    (void)state;
    for_each_seed(3000, bounds_game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold),
        cmocka_unit_test(interpreter_agrees),
        cmocka_unit_test(native_code_agrees),
        cmocka_unit_test(compiled_code_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
