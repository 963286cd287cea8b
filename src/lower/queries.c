#include "lower/queries.h"

bool query_can_be_lowered(const query *asked)
{
    return asked->kind <= QUERY_LEADS_TO;
}

static const expr *add_condition(vocabulary *words, const code *condition)
{
    const char *text = arena_format(words->arena, "condition %zu", words->propositions.count);
    return vocabulary_add(words, (proposition){.text = text, .condition = condition});
}

const expr *lower_predicate(vocabulary *words, const predicate *of)
{
    if (of->op == PREDICATE_GUARD)
        return add_condition(words, of->guard);
    if (of->op == PREDICATE_DEADLOCK)
        return vocabulary_add(words,
                              (proposition){.kind = PROPOSITION_DEADLOCK, .text = "deadlock"});
    const expr *left = lower_predicate(words, of->left);
    if (of->op == PREDICATE_NOT)
        return expr_not(words->exprs, left);
    return expr_binary(words->exprs, of->op == PREDICATE_AND ? EXPR_AND : EXPR_OR, left,
                       lower_predicate(words, of->right));
}

/* A query must meet every run-time error on its way, so no part of it may be seen to be constant.
 */
static const expr *lower_opaquely(protocol *into, const predicate *of, bool value)
{
    vocabulary *words = into->vocabulary;
    const expr *plain = lower_predicate(words, of);
    plain = value ? plain : expr_not(words->exprs, plain);
    if (of->op == PREDICATE_GUARD)
        return plain;
    return expr_binary(words->exprs, EXPR_XOR, plain,
                       add_condition(words, code_constant(&into->program, 0)));
}

static const formula *apply(const untimed *of, formula_op op, const formula *left,
                            const formula *right)
{
    return formula_new(of->protocol->vocabulary->exprs, op, left, right, (span){0});
}

static const formula *atom(const untimed *of, const expr *condition)
{
    return formula_atom(of->protocol->vocabulary->exprs, condition, (span){0});
}

static lowered_query lower_reachability(const untimed *of, const predicate *goal, bool value)
{
    for (; goal->op == PREDICATE_NOT; goal = goal->left)
        value = !value;
    if (goal->op == PREDICATE_GUARD)
        return (lowered_query){
            .requirement = {.kind = REQUIRE_INVARIANT,
                            .condition = value ? code_not(&of->protocol->program, goal->guard)
                                               : goal->guard}};
    if (goal->op == PREDICATE_DEADLOCK && value)
        return (lowered_query){.requirement.kind = REQUIRE_NO_DEADLOCK};
    const expr *target = lower_opaquely(of->protocol, goal, value);
    const formula *never =
        apply(of, FORMULA_GLOBALLY, apply(of, FORMULA_NOT, atom(of, target), NULL), NULL);
    return (lowered_query){{.kind = REQUIRE_FORMULA, .formula = never}, .target = target};
}

/* A run stays in a region if it comes within it to where it can idle or, unless time must pass, if
 * it never leaves. */
lowered_query lower_query(const untimed *of, const query *asked, bool non_zeno)
{
    if (asked->kind == QUERY_POSSIBLY || asked->kind == QUERY_INVARIANTLY)
        return lower_reachability(of, asked->p, asked->kind == QUERY_POSSIBLY);
    bool leads_to = asked->kind == QUERY_LEADS_TO;
    lowered_query made = {.target = lower_opaquely(of->protocol, leads_to ? asked->q : asked->p,
                                                   asked->kind == QUERY_POTENTIALLY_ALWAYS),
                          .trigger = leads_to ? lower_opaquely(of->protocol, asked->p, true) : NULL,
                          .can_idle = add_condition(of->protocol->vocabulary, of->can_idle)};
    const formula *region = atom(of, made.target), *idles = atom(of, made.can_idle);
    const formula *stays =
        non_zeno ? apply(of, FORMULA_UNTIL, region, apply(of, FORMULA_AND, region, idles))
                 : apply(of, FORMULA_RELEASE, idles, region);
    const formula *leaves = apply(of, FORMULA_NOT, stays, NULL);
    if (leads_to)
        leaves = apply(of, FORMULA_GLOBALLY,
                       apply(of, FORMULA_IMPLIES, atom(of, made.trigger), leaves), NULL);
    made.requirement = (requirement){.kind = REQUIRE_FORMULA, .formula = leaves};
    return made;
}
