/* The automaton of a formula, against the formula's meaning on random lassos. */
#include "evidence/lasso.h"
#include "lab.h"

enum {
    LONGEST_WORD = 8,
    WORDS_PER_FORMULA = 12,
};

typedef struct {
    bool values[LONGEST_WORD][3];
} letters;

static bool holds_at(const void *context, const expr *condition, size_t position)
{
    return vocabulary_evaluate(condition, ((const letters *)context)->values[position]);
}

static void compare_on_lassos(lab *in, const formula *meant, const char *text)
{
    bool value = below(in, 2);
    const automaton *made = automaton_of_formula(in->arena, meant, value);
    for (int i = 0; i < WORDS_PER_FORMULA; i++) {
        letters read;
        lasso_word word = {1 + below(in, LONGEST_WORD), 0, holds_at, &read};
        word.loop = below(in, (unsigned)word.length);
        for (size_t atom = 0; atom < 3; atom++)
            for (unsigned odds = 1 + below(in, 5), at = 0; at < word.length; at++)
                read.values[at][atom] = below(in, 6) < odds;
        if (lasso_is_accepted(in->budget, &word, made) !=
            (lasso_satisfies(in->budget, &word, meant) == value))
            fail_msg("the automaton for %s being %d is wrong", text, value);
    }
}

TRIAL(future_formulas, 2500)
{
    const char *text = random_formula(in, 1 + below(in, 9), (features){0});
    compare_on_lassos(in, lab_read(in, text), text);
}

TRIAL(past_formulas, 1200)
{
    const char *text = random_formula(in, 1 + below(in, 7), (features){.past = true});
    compare_on_lassos(in, lab_read(in, text), text);
}

TRIAL(many_recurrences, 200)
{
    const char *text = random_formula(in, below(in, 3), (features){0});
    for (int i = 0; i < 5; i++)
        text = arena_format(in->arena, "%s & G F (%s)", text,
                            random_formula(in, below(in, 3), (features){0}));
    compare_on_lassos(in, lab_read(in, text), text);
}

TRIAL(bounded_operators, 200)
{
    static const formula_op ops[] = {FORMULA_FINALLY, FORMULA_GLOBALLY, FORMULA_ONCE,
                                     FORMULA_HISTORICALLY};
    expr_pool *pool = in->host.vocabulary->exprs;
    const char *text = random_formula(in, below(in, 2), (features){.past = true});
    formula_bounds bounds = {true, below(in, 3), 0};
    bounds.high = bounds.low + below(in, 3);
    const formula *made =
        formula_bounded(pool, ops[below(in, 4)], bounds, lab_read(in, text), NULL, (span){0});
    for (unsigned i = below(in, 4); i; i--)
        made = formula_new(pool, FORMULA_NEXT, made, NULL, (span){0});
    compare_on_lassos(in, made, text);
}

static void expect_size(lab *in, const char *text, size_t states, size_t edges, uint32_t marks)
{
    const automaton *made = automaton_of_formula(in->arena, lab_read(in, text), true);
    size_t count = 0;
    vec_each (state, &made->states)
        count += state->edges.count;
    if (made->states.count != states || count != edges || made->mark_count != marks)
        fail_msg("%s has %zu states, %zu edges and %u marks", text, made->states.count, count,
                 made->mark_count);
}

TRIAL(sizes, 1)
{
    expect_size(in, "G p & F !p", 1, 0, 0);
    expect_size(in, "G (p -> X q)", 2, 4, 0);
    expect_size(in, "p W q", 2, 3, 0);
    expect_size(in, "F p & F q", 4, 9, 1);
    expect_size(in, "G F p", 1, 2, 1);
    expect_size(in, "F G p & F G q", 2, 3, 1);
    expect_size(in, "G (p -> O q)", 2, 3, 0);
    const char *text = "G F p0";
    for (int i = 1; i < 40; i++)
        text = arena_format(in->arena, "%s & G F p%d", text, i);
    expect_size(in, text, 1, 41, 40);
    for (int i = 40; i < 65; i++)
        text = arena_format(in->arena, "%s & G F p%d", text, i);
    assert_null(automaton_of_formula(in->arena, lab_read(in, text), true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(future_formulas),
        cmocka_unit_test(past_formulas),
        cmocka_unit_test(many_recurrences),
        cmocka_unit_test(bounded_operators),
        cmocka_unit_test(sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
