/* Loading and checking, through kripke.h alone. */
#include <pthread.h>

#include "fixture.h"

enum {
    COUNTER_PROPERTIES = 4,
    THREADS = 4,
};

static const kripke_verdict COUNTER_VERDICTS[] = {KRIPKE_HOLDS, KRIPKE_FAILS, KRIPKE_FAILS,
                                                  KRIPKE_VALUE};

/* The first and last properties take 2^64 steps. */
static const char ENDLESS[] =
    "MODULE main VAR flag : boolean; w : unsigned word[64]; ASSIGN init(w) := 0ud64_1;\n"
    "next(w) := w[62:0] :: (w[63:63] xor w[62:62] xor w[60:60] xor w[59:59]);\n"
    "INVARSPEC w != 0uh64_9e3779b97f4a7c15 INVARSPEC flag INVARSPEC w != 0uh64_123456789abcdef1";

static bool checks_as_counter(kripke_model *model)
{
    const kripke_report *report = kripke_get_report(model);
    bool agrees =
        kripke_check(model, NULL) == KRIPKE_OK && report->result_count == COUNTER_PROPERTIES;
    for (size_t i = 0; agrees && i < COUNTER_PROPERTIES; i++)
        agrees = report->results[i].verdict == COUNTER_VERDICTS[i];
    return agrees;
}

static void results_and_traces(void **state)
{
    (void)state;
    kripke_model *model = loaded(COUNTER);
    size_t count;
    const kripke_property *properties = kripke_properties(model, &count);
    assert_int_equal(count, COUNTER_PROPERTIES);
    assert_string_equal(properties[0].name, "fills");
    assert_int_equal(properties[1].place.line, 6);

    assert_true(checks_as_counter(model));
    const kripke_result *results = kripke_get_report(model)->results;
    assert_string_equal(results[3].value, "3");
    const kripke_trace *trace = results[1].trace;
    assert_int_equal(trace->step_count, 4);
    assert_int_equal(trace->loop, KRIPKE_NO_LOOP);
    assert_string_equal(kripke_trace_value(trace, 2, "level"), "2");
    assert_string_equal(kripke_trace_value(trace, 2, "full"), "FALSE");
    assert_string_equal(kripke_trace_value(trace, 2, "press"), "TRUE");
    assert_null(kripke_trace_value(trace, 3, "press"));
    assert_null(kripke_trace_value(trace, 4, "level"));
    assert_int_not_equal(results[2].trace->loop, KRIPKE_NO_LOOP);
    kripke_free(model);
}

static void a_model_outlives_mistakes(void **state)
{
    (void)state;
    kripke_model *model = kripke_new();
    const kripke_report *report = kripke_get_report(model);
    assert_int_equal(kripke_check(model, NULL), KRIPKE_REFUSED);
    assert_int_equal(load_into(model, "MODULE main\nINVARSPEC absent"), KRIPKE_REFUSED);
    kripke_place place = report->diagnostics.items[0].place;
    assert_int_equal(place.line, 2);
    assert_int_equal(place.end - place.begin, strlen("absent"));
    assert_memory_equal(place.text + place.begin, "absent", strlen("absent"));
    assert_null(kripke_simulation_new(model));

    assert_int_equal(load_into(model, COUNTER), KRIPKE_OK);
    const char *texts[] = {"AG (level <", "AG absent", "G level"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        kripke_check_options options = {.properties = &texts[i], .property_count = 1};
        assert_int_equal(kripke_check(model, &options), KRIPKE_REFUSED);
        assert_int_equal(report->result_count, 0);
        assert_true(checks_as_counter(model));
        assert_int_equal(report->diagnostics.count, 0);
    }
    kripke_free(model);
}

typedef struct {
    kripke_model *model;
    size_t numbers[3], count;
} listener;

static void note_result(const kripke_result *result, void *context)
{
    listener *heard = context;
    heard->numbers[heard->count++ % 3] = result->property.number;
}

static void cancel_after_one(const kripke_progress *progress, void *context)
{
    if (progress->decided == 1 && progress->failed == 1 && progress->total == 3)
        kripke_cancel(((listener *)context)->model);
}

static void a_hard_property_starves_no_other(void **state)
{
    (void)state;
    for (unsigned threads = 1; threads <= 3; threads += 2) {
        listener heard = {.model = loaded(ENDLESS)};
        kripke_check_options options = {.threads = threads,
                                        .on_progress = cancel_after_one,
                                        .on_result = note_result,
                                        .context = &heard};
        assert_int_equal(kripke_check(heard.model, &options), KRIPKE_STOPPED);
        const kripke_result *results = kripke_get_report(heard.model)->results;
        assert_string_equal(results[0].reason, "the run was interrupted");
        assert_int_equal(results[1].verdict, KRIPKE_FAILS);
        assert_string_equal(kripke_trace_value(results[1].trace, 0, "flag"), "FALSE");
        assert_int_equal(heard.count, 3);
        assert_memory_equal(heard.numbers, ((size_t[]){1, 2, 3}), sizeof heard.numbers);
        kripke_free(heard.model);
    }
}

static void a_cancel_stops_one_call(void **state)
{
    (void)state;
    kripke_model *model = loaded(COUNTER);
    kripke_cancel(model);
    assert_int_equal(kripke_check(model, NULL), KRIPKE_STOPPED);
    assert_true(checks_as_counter(model));
    kripke_free(model);
}

/* Memory runs out at each stage in turn. */
static void scarce_memory_gives_no_wrong_verdict(void **state)
{
    (void)state;
    kripke_model *model = kripke_new();
    const kripke_report *report = kripke_get_report(model);
    size_t decided = 0, bytes = 1;
    for (; decided < COUNTER_PROPERTIES; bytes += bytes / 100 + 512) {
        kripke_set_limits(model, 0, bytes);
        kripke_status status = load_into(model, COUNTER);
        if (status == KRIPKE_OK)
            status = kripke_check(model, &(kripke_check_options){.vacuity = true});
        assert_true(status == KRIPKE_OK || status == KRIPKE_STOPPED);
        decided = 0;
        for (size_t i = 0; i < report->result_count; i++) {
            const kripke_result *result = &report->results[i];
            if (result->verdict != KRIPKE_UNKNOWN)
                assert_int_equal(result->verdict, COUNTER_VERDICTS[i]);
            decided += !result->reason;
        }
    }
    assert_true(bytes > 10000);
    kripke_free(model);
}

static void *check_counter(void *model)
{
    return checks_as_counter(model) ? model : NULL;
}

static void models_are_independent(void **state)
{
    (void)state;
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, check_counter, loaded(COUNTER)), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *model;
        pthread_join(threads[i], &model);
        assert_non_null(model);
        kripke_free(model);
    }
}

static void a_report_as_text(void **state)
{
    (void)state;
    kripke_model *model = loaded(COUNTER);
    assert_int_equal(kripke_check(model, &(kripke_check_options){.count_states = true}), KRIPKE_OK);
    char *text = kripke_report_text(kripke_get_report(model));
    assert_non_null(strstr(text, "\"states\": \"4\""));
    free(text);
    kripke_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_and_traces),
        cmocka_unit_test(a_model_outlives_mistakes),
        cmocka_unit_test(a_hard_property_starves_no_other),
        cmocka_unit_test(a_cancel_stops_one_call),
        cmocka_unit_test(scarce_memory_gives_no_wrong_verdict),
        cmocka_unit_test(models_are_independent),
        cmocka_unit_test(a_report_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
