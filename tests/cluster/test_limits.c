/* The limits of ranks that share a machine, of threads that stop together, and of a saved store. */
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "check/docket.h"
#include "check/machine.h"
#include "store/checkpoint.h"
#include "store/roster.h"

static void send_nothing(void *context, const kripke_message *outgoing)
{
    (void)context;
    (void)outgoing;
}

static void poll_nothing(void *context)
{
    (void)context;
}

static bool receive_nothing(void *context, kripke_message *incoming)
{
    (void)context;
    (void)incoming;
    return true;
}

static const kripke_ranks CROWDED = {
    0, 1, UINT32_MAX, send_nothing, poll_nothing, receive_nothing, NULL};

static kripke_status check_in_a_crowd(size_t bytes)
{
    static const char TEXT[] = "var b : boolean; startstate b := true; end; rule b := !b; end;";
    kripke_model *model = kripke_new();
    kripke_set_limits(model, 0, bytes);
    assert_int_equal(kripke_load_text(model, "flip.m", TEXT, strlen(TEXT), NULL), KRIPKE_OK);
    kripke_status status = kripke_check(model, &(kripke_check_options){.ranks = &CROWDED});
    kripke_free(model);
    return status;
}

static void only_the_default_memory_is_shared(void **state)
{
    (void)state;
    assert_int_equal(check_in_a_crowd(0), KRIPKE_STOPPED);
    assert_int_equal(check_in_a_crowd(default_memory() / 2), KRIPKE_OK);
}

static void only_the_default_threads_are_shared(void **state)
{
    (void)state;
    kripke_check_options options = {.ranks = &CROWDED};
    assert_int_equal(docket_threads(&(docket){.options = &options}), 1);
    options.threads = 3;
    assert_int_equal(docket_threads(&(docket){.options = &options}), 3);
}

typedef struct {
    budget budget;
    stop_reason reason;
} stopper;

static void stop(void *argument)
{
    stopper *own = argument;
    budget_stop(&own->budget, own->reason);
}

static void stop_together(void *argument)
{
    stopper *both = argument;
    atomic_bool halt = false;
    budget_run_together((budget_share[]){{&both[0].budget, both}, {&both[1].budget, both + 1}}, 2,
                        stop, &halt);
}

/* A search would be saved without the states that the failed thread held. */
static void the_time_limit_hides_no_failure(void **state)
{
    (void)state;
    limits none = {0};
    stopper both[] = {{{.limits = &none}, STOP_TIME}, {{.limits = &none}, STOP_MEMORY}};
    assert_int_equal(budget_run(&both->budget, UNLIMITED_EFFORT, stop_together, both), STOP_MEMORY);
}

enum {
    SAVED_KEYS = 1 << 20,
    BYTES_PER_KEY = 9, /* with its share of the table */
};

typedef struct {
    budget budget;
    const char *folder;
} saving;

static void ignore_warning(void *context)
{
    (void)context;
}

/* As `roster_write` would, for one whose threads have used up their blocks. */
static void write_keys(checkpoint_file *to, void *context)
{
    (void)context;
    checkpoint_put_number(to, 0);
    checkpoint_put_number(to, SAVED_KEYS);
    for (uint32_t key = 0; key < SAVED_KEYS; key++)
        checkpoint_put(to, &key, sizeof key);
}

static void read_keys(checkpoint_file *from, void *context)
{
    roster_read(from, context);
}

static void save_and_load(void *argument)
{
    saving *own = argument;
    arena *scratch = arena_open_scratch(&own->budget);
    fleet *alone = fleet_new(scratch, NULL, &(diagnostics){.arena = scratch});
    checkpoints_open(scratch, alone,
                     &(checkpoint_options){.folder = own->folder, .on_warning = ignore_warning});
    checkpoint_save(alone->checkpoints, 1, write_keys, NULL);
    roster loaded = roster_new(scratch, 32, 1, false);
    limits *all = own->budget.limits;
    all->memory_limit = all->memory_used + (size_t)SAVED_KEYS * BYTES_PER_KEY / 5 * 6;
    assert_true(checkpoint_load(alone->checkpoints, 1, read_keys, &loaded));
    assert_int_equal(roster_count(&loaded), SAVED_KEYS);
    checkpoints_close(alone->checkpoints);
    arena_close(scratch);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void a_store_that_was_saved_near_the_limit_fits_again(void **state)
{
    (void)state;
    char folder[] = "saved-XXXXXX";
    assert_non_null(mkdtemp(folder));
    saving own = {{.limits = &(limits){0}}, folder};
    stop_reason reason = budget_run(&own.budget, UNLIMITED_EFFORT, save_and_load, &own);
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    assert_int_equal(reason, STOP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_default_memory_is_shared),
        cmocka_unit_test(only_the_default_threads_are_shared),
        cmocka_unit_test(the_time_limit_hides_no_failure),
        cmocka_unit_test(a_store_that_was_saved_near_the_limit_fits_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
