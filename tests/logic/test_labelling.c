/* The labelling engine against the oracle. It checks each of its paths itself. */
#include "engine/label/label.h"
#include "graph/builder.h"
#include "oracle.h"

static oracle_verdict verdict_of(label_answer answer)
{
    assert_null(answer.unknown);
    assert_true(answer.holds || answer.path);
    if (answer.is_vacuous)
        return ORACLE_VACUOUS;
    return answer.holds ? ORACLE_HOLDS : ORACLE_FAILS;
}

/* Several formulas share a labeller, as the properties of a model do. */
static void compare(lab *in, features allowed)
{
    graph_setting setting = random_setting(in, random_graph(in, 5, below(in, 2)), allowed.actions);
    labeller *with = labeller_new(in->arena, &setting);
    for (int i = 0; i < 3; i++) {
        const char *text = random_formula(in, 1 + below(in, 6), allowed);
        const formula *asked = lab_read(in, text);
        oracle_verdict expected = oracle_check(in, &setting, &setting.graph->initial, asked);
        oracle_verdict found = verdict_of(label_check(with, in->arena, asked, true));
        if (expected != ORACLE_GIVES_UP && found != expected)
            fail_msg("%s gets %d, not %d", text, found, expected);
    }
}

TRIAL(ctl_star, 700)
{
    compare(in, (features){.quantifiers = true});
}

TRIAL(with_actions, 700)
{
    compare(in, (features){.quantifiers = true, .actions = true});
}

TRIAL(with_past, 700)
{
    compare(in, (features){.quantifiers = true, .actions = below(in, 2), .past = true});
}

TRIAL(never_claims, 500)
{
    graph_setting setting = random_setting(in, random_graph(in, 6, false), true);
    const formula *asked =
        lab_read(in, random_formula(in, below(in, 7), (features){.actions = true, .past = true}));
    labeller *with = labeller_new(in->arena, &setting);
    const automaton *forbidden = automaton_of_formula(in->arena, asked, false);
    assert_int_equal(verdict_of(label_check_never(with, in->arena, forbidden)),
                     verdict_of(label_check(with, in->arena, asked, false)));
}

TRIAL(sets_of_subformulas, 150)
{
    graph_setting setting = random_setting(in, random_graph(in, 4, false), true);
    features allowed = {.quantifiers = true, .actions = true, .past = below(in, 2)};
    const formula *asked = lab_read(in, random_formula(in, 1 + below(in, 4), allowed));
    labelled_formulas sets = label_subformulas(labeller_new(in->arena, &setting), in->arena, asked);
    assert_ptr_equal(vec_last(&sets).formula, asked);
    vec_each (each, &sets) {
        for (uint32_t state = 0; state < setting.graph->state_count; state++) {
            oracle_verdict expected =
                oracle_check(in, &setting, &(index_vec){&state, 1, 1}, each->formula);
            if (expected == ORACLE_HOLDS || expected == ORACLE_FAILS)
                assert_int_equal(bits_has(each->states, state), expected == ORACLE_HOLDS);
        }
    }
}

/* A ring by `a`, with p in its last state and a shortcut by `b` to the middle. */
static graph_setting ring(lab *in, uint32_t count)
{
    graph_builder builder = {.graph = graph_new(in->arena)};
    builder.graph->actions = in->actions;
    for (uint32_t state = 0; state < count; state++)
        graph_builder_add(&builder, state, 1, (state + 1) % count);
    graph_builder_add(&builder, 0, 2, count / 2);
    graph_label last = {"p", bits_new(in->arena, count)};
    bits_add(last.states, count - 1);
    vec_push(in->arena, &builder.graph->labels, last);
    vec_push(in->arena, &builder.graph->initial, 0);
    return (graph_setting){graph_builder_finish(&builder, count),
                           .vocabulary = in->host.vocabulary};
}

static void expect_path(lab *in, labeller *with, const char *text, size_t length, size_t loop)
{
    const graph_path *path = label_check(with, in->arena, lab_read(in, text), true).path;
    assert_int_equal(path->edges.count, length);
    assert_int_equal(path->loop, loop);
}

TRIAL(paths_are_short_on_a_deep_graph, 1)
{
    graph_setting setting = ring(in, 100000);
    labeller *with = labeller_new(in->arena, &setting);
    expect_path(in, with, "AG !p", 50000, NO_LOOP);
    expect_path(in, with, "G (p -> X p)", 50001, NO_LOOP);
    expect_path(in, with, "F G !p", 50001, 0);
    expect_path(in, with, "G F @b", 100000, 0);
    expect_path(in, with, "<b> <a> <a> true", 3, NO_LOOP);
}

typedef struct {
    lab *in;
    graph_setting setting;
    graph_path path;
    graph_argument argument;
} forgery;

static void check_forgery(void *argument)
{
    forgery *made = argument;
    graph_path_check(made->in->budget, &made->setting, &made->path, &made->argument);
}

static void expect_complaint(forgery made, const char *complaint)
{
    assert_int_equal(budget_run(made.in->budget, UNLIMITED_EFFORT, check_forgery, &made),
                     STOP_INTERNAL);
    assert_non_null(strstr(made.in->budget->complaint, complaint));
}

TRIAL(false_paths_are_caught, 1)
{
    forgery honest = {in, ring(in, 4), .path = {.edges = {(uint32_t[]){1, 3, 4}, 3, 3}}};
    check_forgery(&honest);
    forgery made = honest;
    made.path.start = 1;
    expect_complaint(made, "initial");
    made = honest;
    made.path.edges.items = (uint32_t[]){1, 2, 4};
    expect_complaint(made, "edge");
    made = honest;
    made.path.loop = 1;
    expect_complaint(made, "close");
    made = honest;
    made.setting.fairness = &(fairness){.response = lab_read(in, "@tau")->condition};
    made.setting.fairness_count = 1;
    expect_complaint(made, "fair");
    made = honest;
    vec_push(in->arena, &made.path.claims, (claim){lab_read(in, "p"), true, 1, 2});
    expect_complaint(made, "claim");
    made = honest;
    vec_push(in->arena, &made.argument.shown, (claim){lab_read(in, "G F p"), false, 0, 0});
    expect_complaint(made, "show");
}

TRIAL(too_many_conditions_get_no_verdict, 1)
{
    graph_setting setting = ring(in, 4);
    const char *text = "p";
    for (int i = 0; i < 65; i++)
        text = arena_format(in->arena, "X (EX p & %s)", text);
    const formula *asked = lab_read(in, arena_format(in->arena, "AG E %s", text));
    assert_non_null(
        label_check(labeller_new(in->arena, &setting), in->arena, asked, false).unknown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctl_star),
        cmocka_unit_test(with_actions),
        cmocka_unit_test(with_past),
        cmocka_unit_test(never_claims),
        cmocka_unit_test(sets_of_subformulas),
        cmocka_unit_test(paths_are_short_on_a_deep_graph),
        cmocka_unit_test(false_paths_are_caught),
        cmocka_unit_test(too_many_conditions_get_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
