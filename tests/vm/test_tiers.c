/* Limits, the edges of memory, and the life of the compiler. */
#include "term.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "vm/native.h"

static const double DEADLINE_SECONDS = 120; /* only so that a failure ends */

static char folder[] = P_tmpdir "/kripke-test-XXXXXX";
static char *search_path;
static vm_tier tier;
static bool is_compiled; /* even where it could be translated */

static size_t files_in_folder(void)
{
    DIR *listing = opendir(folder);
    size_t count = 0;
    for (const struct dirent *file; listing && (file = readdir(listing));)
        count += file->d_name[0] != '.';
    if (listing)
        closedir(listing);
    return count;
}

static void expect_nothing_left(void)
{
    assert_int_equal(files_in_folder(), 0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

static vm_image *image_for(generator *maker, vm_tier wanted)
{
    vm_image *image = vm_image_new(maker->arena, maker->program, wanted);
    if (is_compiled && image->natives)
        native_tier_insist_on_compiler(image->natives);
    return image;
}

static vm *machine_for(generator *maker, const term *source)
{
    vm_image *image = image_for(maker, tier);
    assert_int_equal(vm_add(image, source->built), 0);
    return vm_new(maker->arena, image);
}

static void expect_stop_in_each_tier(uint64_t seed, void (*game)(generator *), stop_reason reason)
{
    for (int way = 0; way < 3; way++) {
        tier = way ? TIER_NATIVE : TIER_INTERPRETED;
        is_compiled = way == 2;
        assert_int_equal(play(seed, 1 << 16, game), reason);
    }
    expect_nothing_left();
}

static void loop_for_ever(generator *maker)
{
    const term *yes = make_number(maker, 1);
    vm_run(machine_for(maker, make_pair(maker, CODE_WHILE, yes, yes)), 0);
}

/* Each routine calls the one before it twice. */
static void call_for_ever(generator *maker)
{
    add_array(maker, CELL_STATE, 1, (interval){0, 1});
    const term *body = make_store(maker, 0, make_number(maker, 1));
    for (int level = 0; level < 60; level++) {
        callee made = {{.body = body->built, .result = {0, 1}}, body};
        const term *call = make_term(
            maker, (term){.op = CODE_CALL, .callee = arena_copy(maker->arena, &made, sizeof made)});
        body = make_pair(maker, CODE_SEQUENCE, call, call);
    }
    vm_run(machine_for(maker, body), 0);
}

static void a_limit_ends_any_run(void **state)
{
    (void)state;
    expect_stop_in_each_tier(0, loop_for_ever, STOP_ALLOWANCE);
    expect_stop_in_each_tier(0, call_for_ever, STOP_ALLOWANCE);
}

/* The seed picks the access, and the side of memory that it misses on. */
static void stray(generator *maker)
{
    static const int ops[] = {CODE_LOAD, CODE_STORE, CODE_COPY, CODE_SAME};
    uint64_t choice = maker->random.state;
    add_array(maker, CELL_STATE, 2, ANY_CELL);
    term access = {.op = ops[choice / 2], .number = 1, .allowed = ANY_CELL};
    access.parts[0] = make_load(maker, 0);
    access.parts[1] = access.op == CODE_LOAD ? NULL : make_number(maker, 1);
    vm *machine = machine_for(maker, make_term(maker, access));
    machine->memory[0] = choice % 2 ? -1 : 2;
    vm_run(machine, 0);
}

static void no_access_leaves_memory(void **state)
{
    (void)state;
    for (uint64_t choice = 0; choice < 8; choice++)
        expect_stop_in_each_tier(choice, stray, STOP_INTERNAL);
}

static void divide_badly(generator *maker)
{
    add_array(maker, CELL_STATE, 2, ANY_CELL);
    vm *machine =
        machine_for(maker, make_pair(maker, CODE_DIVIDE, make_load(maker, 0), make_load(maker, 1)));
    for (cell divisor = -1; divisor <= 0; divisor++) {
        machine->memory[0] = INT32_MIN;
        machine->memory[1] = divisor;
        vm_run(machine, 0);
        assert_string_equal(machine->fault ? machine->fault->message : "",
                            divisor ? "the result does not fit in 32 bits" : "division by zero");
    }
    machine = machine_for(
        maker, make_pair(maker, CODE_REMAINDER, make_load(maker, 0), make_load(maker, 1)));
    machine->memory[0] = INT32_MIN;
    machine->memory[1] = -1;
    assert_int_equal(vm_run(machine, 0), 0);
    assert_null(machine->fault);
}

static void a_division_names_its_fault(void **state)
{
    (void)state;
    expect_stop_in_each_tier(0, divide_badly, STOP_NONE);
}

/* ---- The swap ---- */

static vm_image *counter_image(generator *maker, vm_tier wanted)
{
    program_add_cell(maker->program, (cell_info){CELL_STATE, 0, {0, 255}});
    const term *next = make_pair(maker, CODE_ADD, make_load(maker, 0), make_number(maker, 1));
    /* More than once, since very short code is seldom worth compiling. */
    for (int i = 0; i < 14; i++)
        next = make_pair(maker, CODE_BIT_AND, next, make_number(maker, 255));
    vm_image *image = image_for(maker, wanted);
    vm_add(image, make_store(maker, 0, next)->built);
    return image;
}

/* Whether it counted once round. */
static bool count_round(vm *machine)
{
    bool is_right = true;
    for (cell expected = 1; expected <= 256; expected++)
        is_right &= vm_run(machine, 0) == expected % 256;
    return is_right;
}

/* Returns the machine if all went well. */
static void *count_until_native(void *machine)
{
    double deadline = clock_seconds() + DEADLINE_SECONDS;
    while (!vm_is_native(machine, 0))
        if (!count_round(machine) || clock_seconds() > deadline)
            return NULL;
    return count_round(machine) ? machine : NULL;
}

static void swap_on_two_threads(generator *maker)
{
    vm_image *image = counter_image(maker, TIER_AUTOMATIC);
    vm *first = vm_new(maker->arena, image), *second = vm_new(maker->arena, image);
    assert_false(vm_is_native(first, 0));
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, count_until_native, second), 0);
    void *ours = count_until_native(first), *theirs = NULL;
    pthread_join(thread, &theirs);
    assert_non_null(ours);
    assert_non_null(theirs);
    assert_true(vm_is_native(vm_new(maker->arena, image), 0));
    expect_nothing_left();
}

static void every_machine_swaps(void **state)
{
    (void)state;
    for (int way = 0; way < 2; way++) {
        is_compiled = way;
        assert_int_equal(play(0, UNLIMITED_EFFORT, swap_on_two_threads), STOP_NONE);
    }
}

static void close_while_compiling(generator *maker)
{
    vm *machine = vm_new(maker->arena, counter_image(maker, TIER_AUTOMATIC));
    double deadline = clock_seconds() + DEADLINE_SECONDS;
    while (files_in_folder() == 0)
        assert_true(count_round(machine) && clock_seconds() < deadline);
}

static void closing_ends_the_compiler(void **state)
{
    (void)state;
    is_compiled = true;
    assert_int_equal(play(0, UNLIMITED_EFFORT, close_while_compiling), STOP_NONE);
    expect_nothing_left();
}

static void stay_interpreted(generator *maker)
{
    vm *machine = vm_new(maker->arena, counter_image(maker, TIER_NATIVE));
    assert_false(vm_is_native(machine, 0));
    assert_true(count_round(machine));
}

static void runs_go_on_without_a_compiler(void **state)
{
    (void)state;
    char fake[sizeof folder + sizeof "/cc"];
    (void)snprintf(fake, sizeof fake, "%s/cc", folder);
    is_compiled = true;
    setenv("PATH", folder, true);
    assert_int_equal(play(0, UNLIMITED_EFFORT, stay_interpreted), STOP_NONE);
    static const char *const compilers[] = {"/bin/false", "/bin/true"};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(symlink(compilers[i], fake), 0);
        assert_int_equal(play(0, UNLIMITED_EFFORT, stay_interpreted), STOP_NONE);
        unlink(fake);
    }
    setenv("PATH", search_path, true);
    expect_nothing_left();
}

static int open_folder(void **state)
{
    (void)state;
    const char *path = getenv("PATH");
    search_path = strdup(path ? path : "");
    return mkdtemp(folder) ? setenv("TMPDIR", folder, true) : -1;
}

static int close_folder(void **state)
{
    (void)state;
    free(search_path);
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_ends_any_run),
        cmocka_unit_test(no_access_leaves_memory),
        cmocka_unit_test(a_division_names_its_fault),
        cmocka_unit_test(every_machine_swaps),
        cmocka_unit_test(closing_ends_the_compiler),
        cmocka_unit_test(runs_go_on_without_a_compiler),
    };
    return cmocka_run_group_tests(tests, open_folder, close_folder);
}
