/* True timed paths become runs, and each kind of false path, or false run, is caught. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "evidence/timed_course.h"
#include "evidence/timed_replay.h"
#include "evidence/timed_schedule.h"
#include "lang/uppaal/uppaal.h"

/* The actions of a location are numbered as its edges are listed. */
static const char MODEL[] =
    "clock x, y; int[0, 0] n;\n"
    "process P() { state a { x <= 5 }, b, c { x <= 9 }; init a; trans\n"
    "  a -> b { guard x >= 3; assign y = 0; }, a -> a { guard y == 1; assign y = 0; }, a -> a {},\n"
    "  b -> c { guard x < 3; }, b -> c { guard y >= 1; }, b -> a { assign x = 0; },\n"
    "  b -> b { assign n++; }; }\n"
    "system P;";

typedef struct {
    const char *query;
    const char *actions; /* with `(` before the loop, and `!` in the state of the trigger */
    ending ending;
    bool needs_divergence;
    const char *complaint;  /* part of it, or NULL for a true path */
    const char *last_delay; /* if not NULL, it replaces the one that was chosen */
} example;

static const example EXAMPLES[] = {
    {"E<> P.c", "01", .ending = ENDING_GOAL},
    {"E<> P.c", "0", ENDING_GOAL, .complaint = "no delays"},
    {"E<> P.c", "00", ENDING_GOAL, .complaint = "no delays"},
    {"E<> P.c", "07", ENDING_GOAL, .complaint = "lacks"},
    {"E<> P.c && x < 4", "01", ENDING_GOAL, .complaint = "no delays"},
    {"E<> P.a", "11111", .ending = ENDING_GOAL},
    {"E<> P.a", "111111", ENDING_GOAL, .complaint = "no delays"},
    {"A[] not deadlock", "01", .ending = ENDING_GOAL},
    {"A[] not deadlock", "0", ENDING_GOAL, .complaint = "no delays"},
    {"A[] true", "03", .ending = ENDING_FAULT},
    {"A[] true", "02", ENDING_FAULT, .complaint = "run-time error"},
    {"E<> P.b", "03", ENDING_GOAL, .complaint = "run-time error"},
    {"E<> 1 / n == 1", "", .ending = ENDING_BAD_QUERY},
    {"E<> n == 1", "", ENDING_BAD_QUERY, .complaint = "no delays"},

    {"A<> P.c", "0", .ending = ENDING_IDLE},
    {"A<> P.c", "", ENDING_IDLE, .complaint = "idles"},
    {"A<> x == 2", "0", ENDING_IDLE, .complaint = "no delays"},
    {"A<> y > 100", "0", ENDING_IDLE, .complaint = "no delays"},
    {"A<> x > 9", "01", .ending = ENDING_STUCK},
    {"A<> x > 8", "01", ENDING_STUCK, .complaint = "no delays"},
    {"A<> P.c", "", ENDING_STUCK, .complaint = "no delays"},
    {"P.b --> P.a", "0!", .ending = ENDING_IDLE},
    {"P.b --> P.c", "!0", ENDING_IDLE, .complaint = "no delays"},

    {"A<> P.c", "(02", ENDING_LOOP, .needs_divergence = true},
    {"A<> P.c", "0(", ENDING_LOOP, .complaint = "empty"},
    {"A<> P.c", "(0", ENDING_LOOP, .complaint = "does not close"},
    {"A<> P.c", "(1", ENDING_LOOP, .complaint = "for ever"},
    {"A<> P.c", "(2", .ending = ENDING_LOOP},
    {"A<> P.c", "(2", ENDING_LOOP, .complaint = "without bound", .needs_divergence = true},
    {"P.b --> P.a && x == 1", "(0!2", ENDING_LOOP, .complaint = "for ever"},

    {"E<> P.c", "01", ENDING_GOAL, .last_delay = "5"},
    {"E<> P.c", "01", ENDING_GOAL, .complaint = "delay that the model forbids",
     .last_delay = "5.01"},
    {"E<> P.b && y > 1", "0", ENDING_GOAL, .complaint = "goal", .last_delay = "1"},
    {"A<> P.c", "0(20", ENDING_LOOP, .complaint = "step that the model forbids", .last_delay = "2"},
    {"A<> P.a && x > 4", "(2", ENDING_LOOP, .complaint = "leaves the region", .last_delay = "9/2"},
};

typedef struct {
    budget budget;
    const example *example;
} trial;

static const source *text_of(arena *arena, const char *text)
{
    return source_from_text(arena, "model.xta", text, strlen(text));
}

static timed_path path_of(arena *arena, const example *given)
{
    timed_path path = {.ending = given->ending};
    for (const char *letter = given->actions; *letter; letter++) {
        if (*letter == '(')
            path.loop = path.actions.count;
        else if (*letter == '!')
            path.trigger = path.actions.count;
        else
            vec_push(arena, &path.actions, (uint32_t)(*letter - '0'));
    }
    return path;
}

static void replay_example(void *argument)
{
    trial *held = argument;
    const example *given = held->example;
    arena *arena = arena_open_scratch(&held->budget);
    diagnostics messages = {.arena = arena};
    const uppaal_options options = {0};
    uppaal_model *model = uppaal_read(arena, text_of(arena, MODEL), &options, &messages);
    query asked = uppaal_read_query(model, text_of(arena, given->query));
    const stage *on = stage_new(arena, uppaal_network(model), &asked, 1);
    timed_path path = path_of(arena, given);
    timed_run run = timed_course(arena, on, on->queries, &path);
    timed_schedule(arena, on, on->queries, &run,
                   (schedule_wishes){.needs_divergence = given->needs_divergence});
    if (given->last_delay)
        vec_last(&run.visits).delay = rational_parse(arena, given->last_delay);
    timed_replay(&held->budget, on, on->queries, &run);
    arena_close(arena);
}

static void judges_examples(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        const char *expected = EXAMPLES[i].complaint;
        limits none = {0};
        trial held = {{.limits = &none}, &EXAMPLES[i]};
        stop_reason reason = budget_run_deep(&held.budget, replay_example, &held);
        if (expected ? reason != STOP_INTERNAL || !strstr(held.budget.complaint, expected)
                     : reason != STOP_NONE)
            fail_msg("%s on %s: %s", EXAMPLES[i].query, EXAMPLES[i].actions,
                     held.budget.complaint ? held.budget.complaint : "no complaint");
    }
}

/* Against a search by rising denominator, over all intervals with ends in twelfths up to 2. */
static void compare_simplest(void *argument)
{
    enum {
        PARTS = 12,
        ENDS = 2 * PARTS + 1
    };
    arena *arena = arena_open_scratch(argument);
    rational one = rational_of(arena, 1);
    for (long i = 0; i < 4L * ENDS * ENDS; i++) {
        long low = i / 4 / ENDS, high = i / 4 % ENDS;
        bool has_low = i & 1, has_high = i & 2;
        if (low + !(has_low && has_high) > high)
            continue;
        long numerator, denominator = 0;
        do {
            denominator++;
            numerator = (low * denominator + PARTS - has_low) / PARTS;
        } while (numerator * PARTS >= high * denominator + has_high);
        rational found = rational_simplest(arena, rational_scaled(arena, one, low, PARTS), has_low,
                                           rational_scaled(arena, one, high, PARTS), has_high);
        budget_require(argument, mpq_cmp_si(found, numerator, (unsigned long)denominator) == 0,
                       "not the simplest");
    }
    arena_close(arena);
}

static void finds_the_simplest_number(void **state)
{
    (void)state;
    limits none = {0};
    budget own = {.limits = &none};
    assert_int_equal(budget_run_deep(&own, compare_simplest, &own), STOP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(judges_examples),
                                       cmocka_unit_test(finds_the_simplest_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
