#include "cli/results.h"

#include <inttypes.h>
#include <string.h>

#include "cli/abstraction.h"
#include "cli/assumption.h"

enum {
    VERDICT_COUNT = KRIPKE_VALUE + 1,
    VERDICT_WIDTH = 8,
};

void show_expectation(const screen *out, const kripke_result *result)
{
    const kripke_expectation *expected = result->expected;
    if (!expected)
        return;
    if (kripke_outcome_of(result) == KRIPKE_PASSED)
        print(out, GREEN, "  (as expected)");
    else if (expected->value)
        print(out, RED, "  (expected: = %s)", expected->value);
    else
        print(out, RED, "  (expected: %s)", kripke_verdict_name(expected->verdict));
}

static void show_time(const screen *out, const kripke_result *result)
{
    double milliseconds = 1000 * result->seconds;
    if (milliseconds < 1)
        print(out, FAINT, "  [%s, <1 ms]\n", result->engine);
    else if (milliseconds < 1000)
        print(out, FAINT, "  [%s, %.0f ms]\n", result->engine, milliseconds);
    else
        print(out, FAINT, "  [%s, %.1f s]\n", result->engine, result->seconds);
}

/* The value of `bounds` has brackets to say this. */
static void show_unattained(const screen *out, const kripke_result *result)
{
    for (size_t i = 0; i < result->interval_count; i++) {
        const kripke_interval *shown = &result->intervals[i];
        kripke_end end = shown->low.value ? shown->low : shown->high;
        if (!(shown->low.value && shown->high.value) && !end.is_attained &&
            !strstr(end.value, "infinity"))
            print(out, PLAIN, "  (%s stays %s %s)", shown->expression,
                  shown->low.value ? "above" : "below", end.value);
    }
}

void show_result(const screen *out, const kripke_result *result)
{
    static const style LOOKS[] = {[KRIPKE_UNKNOWN] = YELLOW,
                                  [KRIPKE_HOLDS] = GREEN,
                                  [KRIPKE_FAILS] = RED,
                                  [KRIPKE_ERROR] = RED,
                                  [KRIPKE_VALUE] = GREEN};
    const kripke_property *property = &result->property;
    print(out, result->is_vacuous ? YELLOW : LOOKS[result->verdict], "%-*s", VERDICT_WIDTH,
          kripke_verdict_name(result->verdict));
    print(out, FAINT, "%2zu  ", property->number);
    if (property->name)
        print(out, BOLD, "%s: ", property->name);
    print(out, PLAIN, "%s", property->text);
    if (property->instance && !property->name)
        print(out, PLAIN, " in %s", property->instance);
    if (result->value)
        print(out, BOLD, " = %s", result->value);
    show_unattained(out, result);
    if (result->is_vacuous)
        print(out, YELLOW, "  (vacuously)");
    show_expectation(out, result);
    show_time(out, result);
    if (result->reason)
        print(out, PLAIN, "%*s%s%s\n", RESULT_MARGIN, "",
              result->verdict == KRIPKE_FAILS ? "no counterexample: " : "", result->reason);
    if (result->note)
        print(out, FAINT, "%*s%s\n", RESULT_MARGIN, "", result->note);
    if (result->abstraction)
        show_abstract_account(out, RESULT_MARGIN, result->abstraction);
    if (result->assumption && strcmp(result->engine, "learn") == 0)
        show_assumption(out, result->assumption, RESULT_MARGIN);
}

static void show_unused(const screen *out, const char *label, const kripke_statement *unused)
{
    if (unused->place.file)
        print(out, BOLD, "%s:%" PRIu32 ":%" PRIu32 ": ", unused->place.file, unused->place.line,
              unused->place.column);
    print(out, YELLOW, "%s: ", label);
    print(out, PLAIN, "%s\n", unused->text);
}

static void show_coverage(const screen *out, const kripke_coverage *coverage)
{
    for (size_t i = 0; i < coverage->never_reached_count; i++)
        show_unused(out, "never reached", &coverage->never_reached[i]);
    for (size_t i = 0; i < coverage->never_ran_count; i++)
        show_unused(out, "never runs", &coverage->never_ran[i]);
    print(out, PLAIN, "coverage: %zu of %zu statements and rules can run\n",
          coverage->statement_count - coverage->never_ran_count, coverage->statement_count);
}

static void show_expectations(const screen *out, const kripke_report *report)
{
    size_t stated = 0, met = 0;
    for (size_t i = 0; i < report->result_count; i++) {
        const kripke_result *result = &report->results[i];
        stated += result->expected != NULL;
        met += result->expected && kripke_outcome_of(result) == KRIPKE_PASSED;
    }
    if (stated)
        print(out, met == stated ? GREEN : RED, "; expectations met: %zu of %zu", met, stated);
}

void show_summary(const screen *out, const kripke_report *report)
{
    static const struct {
        kripke_verdict verdict;
        const char *one, *several;
    } WORDS[] = {{KRIPKE_HOLDS, "holds", "hold"},
                 {KRIPKE_FAILS, "fails", "fail"},
                 {KRIPKE_ERROR, "has an error", "have errors"},
                 {KRIPKE_VALUE, "has a value", "have values"},
                 {KRIPKE_UNKNOWN, "is unknown", "are unknown"}};
    if (report->coverage)
        show_coverage(out, report->coverage);
    if (report->states)
        print(out, PLAIN, "reachable states: %s\n", report->states);
    if (!report->result_count)
        print(out, PLAIN, "The model states no property; `--property TEXT` gives one.\n");
    if (report->result_count < 2)
        return;
    size_t counts[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < report->result_count; i++)
        counts[report->results[i].verdict]++;
    const char *separator = ":";
    print(out, BOLD, "%zu properties", report->result_count);
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        size_t count = counts[WORDS[i].verdict];
        if (!count)
            continue;
        print(out, BOLD, "%s %zu %s", separator, count,
              count == 1 ? WORDS[i].one : WORDS[i].several);
        separator = ",";
    }
    show_expectations(out, report);
    print(out, PLAIN, "\n");
}
