/* Simulation, through kripke.h alone. */
#include "fixture.h"

typedef struct {
    kripke_model *model;
    kripke_simulation *simulation;
} rig;

static int open_rig(void **state)
{
    static rig opened;
    opened.model = loaded(COUNTER);
    opened.simulation = kripke_simulation_new(opened.model);
    *state = &opened;
    return !opened.simulation;
}

static int close_rig(void **state)
{
    rig *closed = *state;
    kripke_simulation_free(closed->simulation);
    kripke_free(closed->model);
    return 0;
}

static const char *current_level(kripke_simulation *simulation)
{
    size_t last = kripke_simulation_position(simulation) - 1;
    return kripke_trace_value(kripke_simulation_trace(simulation, last, false), 0, "level");
}

static void listing_and_taking(void **state)
{
    kripke_simulation *simulation = ((rig *)*state)->simulation;
    kripke_choices choices;
    assert_int_equal(kripke_simulation_list(simulation, NULL, 0, 10, &choices), KRIPKE_OK);
    assert_int_equal(choices.count, 1);
    assert_int_equal(kripke_simulation_take(simulation, NULL, 1), KRIPKE_REFUSED);
    assert_int_equal(kripke_simulation_take(simulation, NULL, 0), KRIPKE_OK);

    assert_int_equal(kripke_simulation_list(simulation, NULL, 1, 10, &choices), KRIPKE_OK);
    assert_true(choices.total == 2 && choices.count == 1);
    assert_int_equal(kripke_simulation_list(simulation, "level = 1", 0, 10, &choices), KRIPKE_OK);
    assert_int_equal(choices.count, 1);
    assert_string_equal(choices.items[0].inputs.items[0].value, "TRUE");
    assert_int_equal(kripke_simulation_take(simulation, "level = 1", 0), KRIPKE_OK);
    assert_string_equal(current_level(simulation), "1");
}

static void a_new_step_forgets_the_future(void **state)
{
    kripke_simulation *simulation = ((rig *)*state)->simulation;
    assert_int_equal(kripke_simulation_take(simulation, NULL, 0), KRIPKE_OK);
    assert_int_equal(kripke_simulation_random(simulation, "press", 3), KRIPKE_OK);
    kripke_simulation_seek(simulation, 2);
    assert_string_equal(current_level(simulation), "1");
    kripke_simulation_seek(simulation, 100);
    assert_string_equal(current_level(simulation), "3");
    kripke_simulation_seek(simulation, 2);
    assert_int_equal(kripke_simulation_take(simulation, "!press", 0), KRIPKE_OK);
    assert_int_equal(kripke_simulation_length(simulation), 3);
    assert_string_equal(current_level(simulation), "1");
}

static void replaying_a_counterexample(void **state)
{
    const rig *used = *state;
    kripke_simulation *simulation = used->simulation;
    assert_int_equal(kripke_check(used->model, NULL), KRIPKE_OK);
    char *text = kripke_trace_text(kripke_get_report(used->model)->results[1].trace, KRIPKE_JSON);
    size_t length = strlen(text);
    assert_int_equal(kripke_simulation_replay_text(simulation, text, length, NULL), KRIPKE_OK);
    assert_string_equal(current_level(simulation), "3");

    strstr(text, "\"2\"")[1] = '0';
    assert_int_equal(kripke_simulation_replay_text(simulation, text, length, NULL), KRIPKE_REFUSED);
    assert_int_equal(kripke_simulation_diagnostics(simulation).items[0].place.line, 4);
    assert_string_equal(current_level(simulation), "3");
    free(text);
}

static void going_on_after_a_stop(void **state)
{
    const rig *used = *state;
    kripke_set_limits(used->model, 0.05, 0);
    assert_int_equal(kripke_simulation_random(used->simulation, NULL, SIZE_MAX), KRIPKE_STOPPED);
    size_t length = kripke_simulation_length(used->simulation);
    kripke_set_limits(used->model, 0, 0);
    assert_int_equal(kripke_simulation_random(used->simulation, NULL, 2), KRIPKE_OK);
    assert_int_equal(kripke_simulation_length(used->simulation), length + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(listing_and_taking, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(a_new_step_forgets_the_future, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(replaying_a_counterexample, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(going_on_after_a_stop, open_rig, close_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
