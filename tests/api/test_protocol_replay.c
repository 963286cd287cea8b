/* Replay takes true runs of a protocol, and catches every kind of false one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "evidence/protocol_replay.h"
#include "lang/temporal.h"

/* Each command is a letter.
 *
 *   P at 0:  a  x < 2: x++          b  x == 2: to 1, and on with c
 *            d  x == 1: an alarm    e  x == 1: an error      v  is vetoed
 *            o  x == 2: goes on with o, for ever
 *            s  x == 0: needs h     f  x == 0: to 2, its end
 *   P at 1:  c  x = 0, to 0; it has the action `reset`
 *   Q at 0:  while P has not ended:  q  noise++    t  flips a bit    z  clears it
 *                                    p  to 2, which is progress, and u leads back
 *            h  noise == 0, after s only
 *            r  as the last resort: to 1, where it waits for ever */
typedef struct {
    protocol *made;
    program *program;
    const command *by_letter[128];
    uint32_t x, noise, bit;
} workshop;

static const code *constant(workshop *at, cell value)
{
    return code_constant(at->program, value);
}

static const code *load(workshop *at, uint32_t address)
{
    return code_load(at->program, constant(at, (cell)address),
                     at->program->cells.items[address].range);
}

static const code *with(workshop *at, uint32_t address, code_op op, cell value)
{
    return code_binary(at->program, op, load(at, address), constant(at, value), (span){0});
}

static const code *count_up(workshop *at, uint32_t address)
{
    const code *next =
        code_binary(at->program, CODE_REMAINDER, with(at, address, CODE_ADD, 1),
                    constant(at, at->program->cells.items[address].range.high + 1), (span){0});
    return code_store(at->program, constant(at, (cell)address), next);
}

static uint32_t add_cell(workshop *at, cell_kind kind, cell high)
{
    return program_add_cell(at->program, (cell_info){kind, 0, {0, high}});
}

/* To its source's menu, unless another is given. */
static void add(workshop *at, char letter, menu *to, command added)
{
    const command *made = at->by_letter[(int)letter] = protocol_add_command(at->made, added);
    to = to ? to : &at->made->actors.items[added.actor].points.items[added.source].menu;
    vec_push(at->made->arena, to, made);
}

static void add_actor(workshop *at, const char *name)
{
    actor added = {.name = name, .address = add_cell(at, CELL_STATE, 2)};
    for (int i = 0; i < 3; i++)
        vec_push(at->made->arena, &added.points, (control_point){.name = "", .is_end = i == 2});
    vec_push(at->made->arena, &at->made->actors, added);
}

static void build(workshop *at, arena *arena)
{
    protocol *made = at->made = protocol_new(arena);
    program *code = at->program = &made->program;
    at->x = add_cell(at, CELL_STATE, 2);
    at->noise = add_cell(at, CELL_STATE, 9999);
    at->bit = add_cell(at, CELL_STATE, 1);
    made->last_resort = add_cell(at, CELL_SCRATCH, 1);
    add_actor(at, "P");
    add_actor(at, "Q");
    vec_push(arena, &made->marks, (protocol_mark){.text = "alarm", .is_alarm = true});

    const struct code *zero = constant(at, 0), *is[3];
    for (cell i = 0; i < 3; i++)
        is[i] = with(at, at->x, CODE_EQUAL, i);
    menu *spin = arena_new(arena, menu), *hear = arena_new(arena, menu);
    add(at, 'a', NULL,
        (command){.guard = with(at, at->x, CODE_LESS, 2), .effect = count_up(at, at->x)});
    add(at, 'b', NULL,
        (command){
            .target = 1, .guard = is[2], .next = &made->actors.items[0].points.items[1].menu});
    add(at, 'c', NULL,
        (command){
            .source = 1, .effect = count_up(at, at->x), .action = protocol_action(made, "reset")});
    add(at, 'd', NULL,
        (command){.guard = is[1], .effect = code_emit(code, EMIT_MARK, zero, zero, zero)});
    add(at, 'e', NULL,
        (command){.guard = is[1], .effect = code_fail(code, code_error((span){0}, "error"))});
    add(at, 'v', NULL, (command){.effect = code_fail(code, (code_fault){.kind = FAULT_VETO})});
    add(at, 'o', NULL, (command){.guard = is[2], .next = spin});
    vec_push(arena, spin, at->by_letter['o']);
    add(at, 's', NULL, (command){.guard = is[0], .next = hear, .needs_next = true});
    add(at, 'f', NULL, (command){.target = 2, .guard = is[0]});

    const struct code *is_running = with(at, made->actors.items[0].address, CODE_UNEQUAL, 2);
    add(at, 'q', NULL,
        (command){.actor = 1, .guard = is_running, .effect = count_up(at, at->noise)});
    add(at, 't', NULL, (command){.actor = 1, .guard = is_running, .effect = count_up(at, at->bit)});
    add(at, 'z', NULL,
        (command){.actor = 1,
                  .guard = is_running,
                  .effect = code_store(code, constant(at, (cell)at->bit), zero)});
    add(at, 'p', NULL, (command){.actor = 1, .target = 2, .guard = is_running});
    add(at, 'u', NULL, (command){.actor = 1, .source = 2});
    made->actors.items[1].points.items[2].is_progress = true;
    add(at, 'h', hear, (command){.actor = 1, .guard = with(at, at->noise, CODE_EQUAL, 0)});
    add(at, 'r', NULL, (command){.actor = 1, .target = 1, .guard = load(at, made->last_resort)});
}

/* `x0` to `x2` say what x is. */
static const expr *read_condition(void *context, span text)
{
    workshop *at = context;
    const char *word =
        arena_string(at->made->arena, text.source->text + text.begin, text.end - text.begin);
    if (strcmp(word, "bit") != 0 && (strlen(word) != 2 || word[0] != 'x'))
        refuse(&(diagnostics){.arena = at->made->arena}, text, "no condition");
    const code *meant =
        word[0] == 'x' ? with(at, at->x, CODE_EQUAL, word[1] - '0') : load(at, at->bit);
    return vocabulary_add(at->made->vocabulary, (proposition){.text = word, .condition = meant});
}

static bool is_declared(void *context, span word)
{
    (void)context;
    return strchr("xb", word.source->text[word.begin]) != NULL;
}

/* Steps are parted by spaces, and `(` stands before the loop. A run that has stopped ends in `.`,
 * and one that ends at a fault or a mark in `!`. */
static protocol_run read_run(workshop *at, const char *text)
{
    arena *arena = at->made->arena;
    protocol_run run = {.stuck_actor = 1};
    vec_push(arena, &run.step_ends, 0);
    for (; *text; text++) {
        if (*text == '(') {
            run.ending = RUN_ENDS_IN_LOOP;
            run.loop = run.step_ends.count - 1;
        } else if (*text == '.' || *text == '!') {
            run.ending = *text == '.' ? RUN_ENDS_STOPPED : RUN_ENDS_IN_FAULT;
        } else if (*text != ' ') {
            bool has_choice = text[1] == '1';
            vec_push(arena, &run.firings, (firing){at->by_letter[(int)*text], has_choice});
            text += has_choice;
            if (text[1] < 'a')
                vec_push(arena, &run.step_ends, (uint32_t)run.firings.count);
        }
    }
    return run;
}

typedef enum {
    PLAIN,
    WEAKLY_FAIR,
    VISITS_X1, /* a fairness constraint */
    AS_ERROR,
} setting;

typedef struct {
    requirement_kind kind;
    setting setting;

    /* An invariant is `x < 2`, and a never claim is this formula's automaton. */
    const char *formula;
    const char *run;
    const char *outcome; /* part of the complaint, or "ok", "partial", "longer" or "shorter" */
} example;

static const example EXAMPLES[] = {
    {REQUIRE_INVARIANT, PLAIN, NULL, "a q a", "ok"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a d sh a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "sh a d a", "ok"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a", "violation"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a a a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "aa", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a1 a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "v a a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "h a a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "q sh a a", "forbids"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "s a a", "too early"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a a b", "too early"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a a o", "too early"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a a oo", "ok"},
    {REQUIRE_INVARIANT, PLAIN, NULL, "a e a", "past a run-time error"},
    {REQUIRE_INVARIANT, AS_ERROR, NULL, "a e!", "ok"},
    {REQUIRE_INVARIANT, AS_ERROR, NULL, "a d!", "error that it claims"},
    {REQUIRE_INVARIANT, AS_ERROR, NULL, "a a", "error that it claims"},
    {REQUIRE_SAFETY, PLAIN, NULL, "a d!", "ok"},
    {REQUIRE_SAFETY, PLAIN, NULL, "a e!", "ok"},
    {REQUIRE_SAFETY, PLAIN, NULL, "a d d!", "shorter"},
    {REQUIRE_SAFETY, PLAIN, NULL, "a a!", "violation"},
    {REQUIRE_SAFETY, PLAIN, NULL, "f r.", "violation"},
    {REQUIRE_NO_DEADLOCK, PLAIN, NULL, "f r.", "ok"},
    {REQUIRE_NO_DEADLOCK, PLAIN, NULL, "f.", "deadlock"},
    {REQUIRE_NO_DEADLOCK, PLAIN, NULL, "r f.", "forbids"},
    {REQUIRE_NO_STUCK, PLAIN, NULL, "a", "not stuck"},
    {REQUIRE_NO_STUCK, PLAIN, NULL, "f r", "not stuck"},
    {REQUIRE_PROGRESS, PLAIN, NULL, "(sh", "ok"},
    {REQUIRE_PROGRESS, PLAIN, NULL, "a a (oo", "ok"},
    {REQUIRE_PROGRESS, PLAIN, NULL, "(p u", "without progress"},
    {REQUIRE_PROGRESS, PLAIN, NULL, "f r.", "without progress"},
    {REQUIRE_FORMULA, PLAIN, "F G x0", "(a a bc", "ok"},
    {REQUIRE_FORMULA, PLAIN, "G F x0", "(a a bc", "satisfies"},
    {REQUIRE_FORMULA, PLAIN, "F G x0", "(a", "does not close"},
    {REQUIRE_FORMULA, PLAIN, "F G x0", "a (", "lacks"},
    {REQUIRE_FORMULA, WEAKLY_FAIR, "F G x0", "(a a bc", "weakly fair"},
    {REQUIRE_FORMULA, WEAKLY_FAIR, "F G x0", "(sh a a bc", "ok"},
    {REQUIRE_FORMULA, VISITS_X1, "F x2", "(sh", "not fair"},
    {REQUIRE_FORMULA, VISITS_X1, "F x2", "a (d", "ok"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(q", "partial"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(t z", "ok"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(z t", "longer"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(t", "longer"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(t t t t t", "shorter"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(sh sh", "shorter"},
    {REQUIRE_FORMULA, PLAIN, "F G x0", "a a (bc a a", "shorter"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "(sh q", "does not close"},
    {REQUIRE_FORMULA, PLAIN, "F bit", "(t", "what the property reads"},
    {REQUIRE_FORMULA, WEAKLY_FAIR, "F x2", "f r.", "ok"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "f.", "could go on"},
    {REQUIRE_FORMULA, PLAIN, "F x2", "a", "satisfies"},
    {REQUIRE_FORMULA, PLAIN, "G !x2", "a a", "ok"},
    {REQUIRE_FORMULA, PLAIN, "G !x2", "a", "satisfies"},
    {REQUIRE_FORMULA, PLAIN, "x0 <-> X x1", "q", "ok"},
    {REQUIRE_FORMULA, PLAIN, "x0 <-> X X x1", "q", "satisfies"},
    {REQUIRE_FORMULA, PLAIN, "G (x1 -> X F (x0 & !x0))", "a", "ok"},
    {REQUIRE_FORMULA, PLAIN, "G !deadlock", "f r", "ok"},
    {REQUIRE_FORMULA, PLAIN, "G !deadlock", "f", "satisfies"},
    {REQUIRE_NEVER, PLAIN, "G F x1 & G F x2", "(a a bc", "ok"},
    {REQUIRE_NEVER, PLAIN, "G F x1 & G F x2", "a a bc a (d", "satisfies"},
    {REQUIRE_NEVER, PLAIN, "F x2", "a a", "ok"},
    {REQUIRE_NEVER, PLAIN, "F G x2", "a a", "satisfies"},
};

typedef struct {
    budget budget;
    const example *example;
    const char *outcome;
} trial;

static void replay_example(void *argument)
{
    trial *held = argument;
    const example *given = held->example;
    arena *arena = arena_open_scratch(&held->budget);
    workshop at;
    build(&at, arena);
    requirement asked = {.kind = given->kind};
    if (given->kind == REQUIRE_INVARIANT)
        asked.condition = with(&at, at.x, CODE_LESS, 2);
    temporal_host host = {at.made->vocabulary,
                          &at.made->actions,
                          &(diagnostics){.arena = arena},
                          &at,
                          read_condition,
                          is_declared,
                          NULL};
    if (given->formula) {
        const source *text = source_from_text(arena, "", given->formula, strlen(given->formula));
        asked.formula = temporal_read(&host, (span){text, 0, text->length});
        asked.automaton = automaton_of_formula(arena, asked.formula, true);
    }
    if (given->setting == VISITS_X1)
        vec_push(arena, &at.made->fairness,
                 (fairness){.response = read_condition(
                                &at, (span){source_from_text(arena, "", "x1", 2), 0, 2})});

    protocol_run run = read_run(&at, given->run);
    replayed_run told = protocol_replay(
        arena, player_new(arena, at.made, (const requirement *[]){&asked}, 1), &run,
        (run_purpose){&asked, given->setting == AS_ERROR ? VERDICT_ERROR : VERDICT_FAILS,
                      given->setting == WEAKLY_FAIR});
    held->outcome = told.loop_is_partial                             ? "partial"
                    : told.run.step_ends.count > run.step_ends.count ? "longer"
                    : told.run.step_ends.count < run.step_ends.count ? "shorter"
                                                                     : "ok";
    arena_close(arena);
}

static void judges_examples(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        limits none = {0};
        trial held = {{.limits = &none}, &EXAMPLES[i], "a refusal"};
        if (budget_run_deep(&held.budget, replay_example, &held) == STOP_INTERNAL)
            held.outcome = held.budget.complaint;
        if (!strstr(held.outcome, EXAMPLES[i].outcome))
            fail_msg("example %zu, `%s`: %s", i, EXAMPLES[i].run, held.outcome);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(judges_examples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
