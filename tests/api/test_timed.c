/* Timed models through the public interface. */
#include "fixture.h"

static const char DOOR[] = "clock x; int[0, 2] count;\n"
                           "process Door() { state shut, open { x <= 8 }; init shut; trans\n"
                           "  shut -> open { assign x = 0, count++; },\n"
                           "  open -> shut { guard x > 4; }; }\n"
                           "system Door;";

static kripke_model *door(void)
{
    kripke_model *model = kripke_new();
    assert_int_equal(kripke_load_text(model, "door.xta", DOOR, strlen(DOOR), NULL), KRIPKE_OK);
    return model;
}

static const kripke_result *answer(kripke_model *model, const char *query)
{
    kripke_check_options options = {.properties = &query, .property_count = 1};
    assert_int_equal(kripke_check(model, &options), KRIPKE_OK);
    return kripke_get_report(model)->results;
}

static void traces_have_times_and_zones(void **state)
{
    (void)state;
    kripke_model *model = door();
    const kripke_trace *trace = answer(model, "A[] count < 2")->trace;
    assert_int_equal(trace->step_count, 4);
    assert_string_equal(trace->steps[1].delay, "5");
    assert_string_equal(trace->steps[1].action.moves[0].target, "shut");
    assert_string_equal(trace->steps[2].zone, "x > 4");
    assert_string_equal(kripke_trace_value(trace, 2, "x"), "5");
    assert_string_equal(kripke_trace_value(trace, 3, "Door"), "open");
    assert_int_equal(answer(model, "A<> Door.open")->trace->ending, KRIPKE_ENDS_IDLE);
    kripke_free(model);
}

/* Notes `w` for a warning and `r` for a result. */
static void note_warning(const kripke_diagnostic *warning, void *notes)
{
    *strchr(notes, '\0') = warning->trace ? 'w' : '?';
}

static void note_result(const kripke_result *result, void *notes)
{
    *strchr(notes, '\0') = result->verdict == KRIPKE_ERROR ? 'r' : '?';
}

static void warns_before_the_verdict(void **state)
{
    (void)state;
    kripke_model *model = door();
    char notes[8] = "";
    const char *query = "A[] count >= 0";
    kripke_check(model, &(kripke_check_options){.properties = &query,
                                                .property_count = 1,
                                                .on_result = note_result,
                                                .on_warning = note_warning,
                                                .context = notes});
    assert_string_equal(notes, "wr");
    assert_int_equal(kripke_get_report(model)->diagnostics.count, 1);
    kripke_free(model);
}

static void simulates_both_ways(void **state)
{
    (void)state;
    kripke_model *model = door();
    kripke_simulation *run = kripke_simulation_new(model);
    kripke_choices choices;
    assert_int_equal(kripke_simulation_random(run, NULL, 2), KRIPKE_OK);
    kripke_simulation_list(run, NULL, 0, 1, &choices);
    assert_string_equal(choices.items[0].zone, "x > 4");
    assert_false(kripke_simulation_is_concrete(run));

    assert_int_equal(kripke_simulation_delay(run, "1.5"), KRIPKE_OK);
    assert_int_equal(kripke_simulation_delay(run, "7"), KRIPKE_REFUSED);
    kripke_simulation_list(run, NULL, 0, 1, &choices);
    assert_string_equal(choices.items[0].delays, "(5/2, 13/2]");
    assert_int_equal(kripke_simulation_delay(run, "3"), KRIPKE_OK);
    assert_int_equal(kripke_simulation_take(run, NULL, 0), KRIPKE_OK);
    assert_string_equal(kripke_simulation_trace(run, 0, false)->end.time, "9/2");
    kripke_simulation_free(run);
    kripke_free(model);
}

/* Wherever the memory runs out, nothing is wrong and nothing leaks. */
static void survives_any_memory_limit(void **state)
{
    (void)state;
    const char *queries[] = {"A[] count < 2", "A<> Door.open", "A[] count >= 0"};
    const kripke_verdict expected[] = {KRIPKE_FAILS, KRIPKE_FAILS, KRIPKE_ERROR};
    kripke_model *model = door();
    size_t decided = 0;
    for (size_t bytes = 1 << 14; bytes < 1 << 25; bytes += bytes / 16) {
        kripke_set_limits(model, 0, bytes);
        kripke_check_options options = {.properties = queries, .property_count = 3, .threads = 1};
        assert_int_not_equal(kripke_check(model, &options), KRIPKE_INTERNAL);
        const kripke_report *report = kripke_get_report(model);
        decided = 0;
        for (size_t i = 0; i < 3 && i < report->result_count; i++) {
            assert_true(report->results[i].verdict == expected[i] ||
                        report->results[i].verdict == KRIPKE_UNKNOWN);
            decided += report->results[i].trace != NULL;
        }
    }
    assert_int_equal(decided, 3);
    kripke_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_have_times_and_zones), cmocka_unit_test(warns_before_the_verdict),
        cmocka_unit_test(simulates_both_ways), cmocka_unit_test(survives_any_memory_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
