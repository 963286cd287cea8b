/* How formulas are read, around a language that knows `&&`, `!` and comparisons. */
#include "lab.h"

static const expr *read_like_c(void *context, span text)
{
    lab *in = context;
    const char *read =
        arena_string(in->arena, text.source->text + text.begin, text.end - text.begin);
    static const char *const foreign[] = {" and ", "not ", "-> q", "F(p)", "typo"};
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        const char *found = strstr(read, foreign[i]);
        if (found) {
            text.begin += (uint32_t)(found - read);
            refuse(&in->messages, text, "the host refuses");
        }
    }
    return vocabulary_add(in->host.vocabulary,
                          (proposition){.text = arena_format(in->arena, "{%s}", read)});
}

static const char *shown(lab *in, const formula *read)
{
    static const char *const names[] = {"",  "!", "&", "|", "->", "<->", "xor", "E", "A", "X",
                                        "F", "G", "U", "R", "Y",  "Z",   "O",   "H", "S", "T"};
    if (read->op == FORMULA_ATOM && read->condition->op == EXPR_VARIABLE)
        return in->host.vocabulary->propositions.items[read->condition->number].text;
    if (read->op == FORMULA_ATOM)
        return read->condition->op == EXPR_NOT ? "any" : read->condition->number ? "1" : "0";
    if (!read->right)
        return arena_format(in->arena, "%s%s", names[read->op], shown(in, read->left));
    return arena_format(in->arena, "(%s %s %s)", shown(in, read->left), names[read->op],
                        shown(in, read->right));
}

typedef struct {
    lab *in;
    const char *text, *result;
} attempt;

static void read_job(void *argument)
{
    attempt *made = argument;
    made->result = shown(made->in, lab_read(made->in, made->text));
}

/* A refusal is expected as its column and message. */
static void expect(lab *in, const char *text, const char *expected)
{
    in->host.read_condition = read_like_c;
    in->messages.all.count = 0;
    attempt made = {in, text, NULL};
    if (budget_run(in->budget, UNLIMITED_EFFORT, read_job, &made) == STOP_REFUSED) {
        const diagnostic *first = in->messages.all.items;
        made.result =
            arena_format(in->arena, "%u: %s", span_position(first->place).column, first->message);
    }
    if (strcmp(made.result, expected) != 0)
        fail_msg("`%s` is read as `%s`, not `%s`", text, made.result, expected);
}

TRIAL(spellings, 1)
{
    static const char *const same[] = {
        "G (p -> F q)",
        "[](p -> <> q)",
        "□(p → ◇q)",
        "always (p implies eventually q)",
        "G(p => F(q)) // why",
        "G /* c */ [p -> F q]",
        "p ~> q",
    };
    for (size_t i = 0; i < sizeof same / sizeof *same; i++)
        expect(in, same[i], "G({p} -> F{q})");
    expect(in, "∀□∃◇ ¬p", "AGEF!{p}");
    expect(in, "AGEF p", "AGEF{p}");
    expect(in, "p --> q", "AG({p} -> AF{q})");
    expect(in, "A(p W q)", "A({q} R ({p} | {q}))");
    expect(in, "p M q", "({q} U ({p} & {q}))");
    expect(in, "p V q release r", "({p} R ({q} R {r}))");
    expect(in, "H (p S Y q) T O Z r", "(H({p} S Y{q}) T OZ{r})");
    expect(in, "F true ∧ G ⊥", "(F1 & G0)");
    expect(in, "⊤ U ⊥ R p", "(1 U (0 R {p}))");
    expect(in, "[p U q]", "({p} U {q})");
    expect(in, "F[0,3] p", "2: `F` takes no bounds");
    expect(in, "AG [<=3] p", "4: `AG` takes no bounds");
    expect(in, "p U[1..2] q", "4: `U` takes no bounds");
}

TRIAL(precedence, 1)
{
    expect(in, "[](p) -> r", "(G{p} -> {r})");
    expect(in, "G p & F q | X r", "((G{p} & F{q}) | X{r})");
    expect(in, "p && q U r", "({p} & ({q} U {r}))");
    expect(in, "A[p && q U r || s]", "A({p && q} U {r || s})");
    expect(in, "E[G p & q U r]", "E(G{p} & ({q} U {r}))");
    expect(in, "E[EX p & q U r]", "E((EX{p} & {q}) U {r})");
    expect(in, "A[] p imply A<> q", "AG({p} -> AF{q})");
    expect(in, "E<> p && q", "EF{p && q}");
    expect(in, "!p U q", "({!p} U {q})");
}

TRIAL(what_the_host_gets, 1)
{
    expect(in, "G (i < n && a[i] > 0)", "G{i < n && a[i] > 0}");
    expect(in, "G (i < n && a[i] > 0 and not p)", "G({i < n && a[i] > 0} & !{p})");
    expect(in, "F (x + 1) * 2 == y U P@cs", "(F{(x + 1) * 2 == y} U {P@cs})");
    expect(in, "G (p -> 1 : 0) U c?[m, 1]", "(G{(p -> 1 : 0)} U {c?[m, 1]})");
    expect(in, "G forall i : T do a[i] & F end → F r", "(G{forall i : T do a[i] & F end} -> F{r})");
    expect(in, "G forall (i : T) P(i).a || P(i).U", "G{forall (i : T) P(i).a || P(i).U}");
    expect(in, "F x <> 1", "F{x <> 1}");
    expect(in, "G enabled(1)", "G{enabled(1)}");
}

TRIAL(names_of_the_model, 1)
{
    in->declared = " A E F T U deadlock ";
    expect(in, "G (A[1] == E && F > T)", "G{A[1] == E && F > T}");
    expect(in, "G A[1]", "G{A[1]}");
    expect(in, "A[E U F]", "A({E} U {F})");
    expect(in, "E F F", "EF{F}");
    expect(in, "F T U U", "(F{T} U {U})");
    expect(in, "F U T", "({F} U {T})");
    expect(in, "F(p) & G F(1)", "(F{p} & G{F(1)})");
    expect(in, "G F(x).cs", "G{F(x).cs}");
    expect(in, "F !deadlock", "F{!deadlock}");
    expect(in, "G A[typo]", "5: the host refuses");
}

TRIAL(actions, 1)
{
    expect(in, "G (@a -> X !@{b, tau})", "G(@a -> X!@{b, tau})");
    expect(in, "enabled(@\"a\") U deadlock", "(enabled(@\"a\") U deadlock)");
    expect(in, "<a> [b] p & q", "(E(@a & XA(@b -> X{p})) & {q})");
    expect(in, "AG [a, b] <*> true", "AGA(@{a, b} -> XE(any & X1))");
    assert_int_equal(in->messages.all.count, 0);
    expect(in, "F @send(1, 2)", "F@send(1, 2)");
    assert_string_equal(in->messages.all.items[0].message,
                        "the model has no action `send(1, 2)`, so it is never taken");
    name_intern(&in->actions, "say \"x\" > 1", 11);
    expect(in, "<\"say \\\"x\\\" > 1\">true", "E(@\"say \\\"x\\\" > 1\" & X1)");
    assert_int_equal(vec_last(&in->host.vocabulary->propositions).actions.items[0], 3);
}

TRIAL(mistakes, 1)
{
    expect(in, "", "1: expected a formula, but the formula ends");
    expect(in, "p U", "4: expected a formula, but the formula ends");
    expect(in, "(G)", "3: expected a formula after `G`, but found `)`");
    expect(in, "G (p & & q)", "8: expected a formula, but found `&`");
    expect(in, "A[p U q)", "8: expected `]`, but found `)`");
    expect(in, "G (p", "5: expected `)`, but the formula ends");
    expect(in, "p)", "2: this `)` closes nothing");
    expect(in, "F @", "4: expected an action after `@`, but the formula ends");
    expect(in, "F @\"a", "4: this string is not closed");
    expect(in, "F @{a,}", "7: expected the name of an action");
    expect(in, "@a @b", "4: expected an operator, but found `@`");
    expect(in, "G (p and typo)", "10: the host refuses");
}

TRIAL(kinds, 1)
{
    assert_string_equal(temporal_logic_name(in->budget, lab_read(in, "G F p")), "ltl");
    assert_string_equal(temporal_logic_name(in->budget, lab_read(in, "AG E[p W EX q]")), "ctl");
    assert_string_equal(temporal_logic_name(in->budget, lab_read(in, "A F G p")), "ctl*");
    assert_string_equal(temporal_logic_name(in->budget, lab_read(in, "G EF p")), "ctl*");
    assert_true(formula_ignores_stuttering(in->budget, lab_read(in, "G (p U q S r)")));
    assert_false(formula_ignores_stuttering(in->budget, lab_read(in, "G (p -> X q)")));
    assert_false(formula_ignores_stuttering(in->budget, lab_read(in, "F Y p")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings),
        cmocka_unit_test(precedence),
        cmocka_unit_test(what_the_host_gets),
        cmocka_unit_test(names_of_the_model),
        cmocka_unit_test(actions),
        cmocka_unit_test(mistakes),
        cmocka_unit_test(kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
