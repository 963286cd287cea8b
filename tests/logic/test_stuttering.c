/* Whether an automaton ignores stuttering, against what it says of short lassos. */
#include "engine/search/stuttering.h"
#include "evidence/lasso.h"
#include "lab.h"

enum {
    LONGEST_WORD = 6,
};

/* Bit i of the context says whether the one atom holds at position i. */
static bool holds_at(const void *context, const expr *condition, size_t position)
{
    (void)condition;
    return *(const unsigned *)context >> position & 1;
}

static bool accepts(lab *in, const automaton *by, unsigned letters, size_t length, size_t loop)
{
    return lasso_is_accepted(in->budget, &(lasso_word){length, loop, holds_at, &letters}, by);
}

static bool minds_repeat(lab *in, const automaton *by, unsigned letters, size_t length, size_t loop)
{
    bool is_accepted = accepts(in, by, letters, length, loop);
    for (size_t at = 0; at < length; at++) {
        unsigned longer = (letters & ((2U << at) - 1)) | letters >> at << (at + 1);
        size_t later = loop + (loop != NO_LOOP && at < loop);
        if (accepts(in, by, longer, length + 1, later) != is_accepted)
            return true;
    }
    return false;
}

static bool minds_some_repeat(lab *in, const automaton *by)
{
    for (size_t length = 1; length <= LONGEST_WORD; length++)
        for (unsigned letters = 0; letters < 1U << length; letters++)
            for (size_t loop = 0; loop <= length; loop++)
                if (minds_repeat(in, by, letters, length, loop < length ? loop : NO_LOOP))
                    return true;
    return false;
}

TRIAL(random_automata, 300)
{
    automaton made = {.mark_count = below(in, 4) > 0};
    unsigned count = 1 + below(in, 3);
    vec_push(in->arena, &made.atoms, lab_read(in, "p")->condition);
    vec_push(in->arena, &made.initial, 0);
    for (unsigned i = 0; i < count; i++) {
        automaton_state state = {0};
        for (unsigned edges = 1 + below(in, 3); edges; edges--) {
            unsigned test = below(in, 3), marks = below(in, 1 + made.mark_count);
            vec_push(in->arena, &state.edges,
                     (automaton_edge){test == 1, test == 2, marks, below(in, count)});
        }
        vec_push(in->arena, &made.states, state);
    }
    assert_int_equal(automaton_ignores_stuttering(in->budget, in->host.vocabulary, &made),
                     !minds_some_repeat(in, &made));
}

static bool ignores(lab *in, const char *text)
{
    return automaton_ignores_stuttering(in->budget, in->host.vocabulary,
                                        automaton_of_formula(in->arena, lab_read(in, text), true));
}

TRIAL(formulas, 1)
{
    assert_true(ignores(in, "G (p -> F q)"));
    assert_true(ignores(in, "p U (q U G r)"));
    assert_true(ignores(in, "F (p & X !p)"));
    assert_false(ignores(in, "F (p & X p)"));
    assert_false(ignores(in, "G F (p & X q)"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_automata),
        cmocka_unit_test(formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
