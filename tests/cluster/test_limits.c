/* The limits of ranks that share a machine, and of threads that stop together. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "check/docket.h"
#include "check/machine.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_default_memory_is_shared),
                                       cmocka_unit_test(only_the_default_threads_are_shared),
                                       cmocka_unit_test(the_time_limit_hides_no_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
