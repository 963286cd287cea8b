/* Replay accepts true counterexamples, and rejects each kind of false one that an engine might
 * give. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "evidence/replay.h"
#include "lang/smv/smv.h"

/* From 0, `n` stays or goes up by one, and 3 goes back to 0. */
#define MODEL "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := {n, (n + 1) mod 4};"

typedef struct {
    const char *property;
    const char *run;       /* the values of `n`, with `(` before the start of the loop */
    const char *complaint; /* part of it, or NULL for a true counterexample */
} example;

static const example EXAMPLES[] = {
    {"INVARSPEC n < 2", "012", NULL},
    {"INVARSPEC n < 2", "", "empty"},
    {"INVARSPEC n < 2", "12", "initial state"},
    {"INVARSPEC n < 2", "02", "forbids"},
    {"INVARSPEC n < 2", "01234", "forbids"},
    {"INVARSPEC n < 2", "011", "violation"},
    {"INVARSPEC next(n) >= n", "01230", NULL},
    {"INVARSPEC next(n) >= n", "0123", "violation"},
    {"LTLSPEC F n = 3", "0(1", NULL},
    {"LTLSPEC F n = 3", "(01", "does not close"},
    {"LTLSPEC F n = 3", "01(2", "not fair"},
    {"LTLSPEC F n = 3", "(0123", "satisfies"},
    {"LTLSPEC G n < 2", "012", "lacks its loop"},
    {"LTLSPEC G (n = 0 -> H n < 3)", "(0123", NULL},
    {"LTLSPEC G (n = 0 -> H n < 3)", "012(3", "satisfies"},
    {"LTLSPEC G F [0, 2] n = 0", "(0123", NULL},
    {"LTLSPEC G F [0, 3] n = 0", "(0123", "satisfies"},
};

/* With no fairness. */
static const example PREFIXES[] = {
    {"LTLSPEC G (n = 1 -> X n = 1)", "012", NULL},
    {"LTLSPEC G (n = 1 -> X n = 1)", "011", "lacks its loop"},
    {"LTLSPEC F n = 3", "012", "lacks its loop"},
    {"LTLSPEC X next(n) = 1", "012", NULL},
    {"LTLSPEC X next(n) = 1", "01", "lacks its loop"},
};

typedef struct {
    budget budget;
    const char *model;
    const example *example;
} trial;

static const source *text_of(arena *arena, const char *text)
{
    return source_from_text(arena, "model.smv", text, strlen(text));
}

static void replay_example(void *argument)
{
    trial *held = argument;
    arena *arena = arena_open_scratch(&held->budget);
    diagnostics messages = {.arena = arena};
    const smv_options options = {0};
    smv_model *model = smv_read(arena, text_of(arena, held->model), &options, &messages);
    property asked = smv_read_property(model, text_of(arena, held->example->property));
    trace run = {.loop = NO_LOOP};
    for (const char *letter = held->example->run; *letter; letter++) {
        uint64_t value = (uint64_t)(*letter - '0');
        if (*letter == '(')
            run.loop = run.valuations.count;
        else
            vec_push(arena, &run.valuations, arena_copy(arena, &value, sizeof value));
    }
    replay_outcome(referee_new(arena, smv_circuit(model)), &asked,
                   &(outcome){.verdict = VERDICT_FAILS, .trace = &run});
    arena_close(arena);
}

static void judge(const char *model, const example *examples, size_t count)
{
    for (const example *each = examples; each < examples + count; each++) {
        limits none = {0};
        trial held = {{.limits = &none}, model, each};
        stop_reason reason = budget_run_deep(&held.budget, replay_example, &held);
        if (each->complaint
                ? reason != STOP_INTERNAL || !strstr(held.budget.complaint, each->complaint)
                : reason != STOP_NONE)
            fail_msg("%s on %s: stop %d", each->property, each->run, reason);
    }
}

static void judges_examples(void **state)
{
    (void)state;
    judge(MODEL " FAIRNESS n != 2", EXAMPLES, sizeof EXAMPLES / sizeof *EXAMPLES);
    judge(MODEL, PREFIXES, sizeof PREFIXES / sizeof *PREFIXES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(judges_examples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
