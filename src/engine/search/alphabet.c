/* An atom becomes a diagram over the plain tests in its code, which count as unrelated. */
#include "engine/search/alphabet.h"

#include "bdd/bdd.h"

typedef struct {
    arena *arena;
    const vocabulary *words;
    bdd_manager *bdds;
    VEC(code) tests; /* by pair of variables */
    bdd_vec atoms;
    letter_vec letters;
} speller;

static bool is_same_code(speller *all, const code *one, const code *other)
{
    budget_spend(arena_budget(all->arena), 1);
    if (!one || !other)
        return one == other;
    bool is_same = one->op == other->op && one->number == other->number &&
                   one->routine == other->routine && !one->writes &&
                   (!code_is_constant(one) || one->low == other->low);
    for (size_t i = 0; is_same && i < 3; i++)
        is_same = is_same_code(all, one->operands[i], other->operands[i]);
    for (size_t i = 0; is_same && one->routine && i < one->routine->parameter_count; i++)
        is_same = is_same_code(all, one->arguments[i], other->arguments[i]);
    return is_same;
}

static bdd plain_test(speller *all, code test)
{
    uint32_t pair = 0;
    while (pair < all->tests.count && !is_same_code(all, &all->tests.items[pair], &test))
        pair++;
    if (pair == all->tests.count) {
        vec_push(all->arena, &all->tests, test);
        bdd_add_pairs(all->bdds, pair, 1);
    }
    return bdd_variable(all->bdds, bdd_current(pair));
}

static bdd truth_of_code(speller *all, const code *node)
{
    const code *const *parts = node->operands;
    budget_spend(arena_budget(all->arena), 1);
    if (code_is_constant(node))
        return node->low ? BDD_TRUE : BDD_FALSE;
    if (node->writes || node->returns)
        return plain_test(all, *node);
    switch (node->op) {
    case CODE_IF: {
        bdd condition = truth_of_code(all, parts[0]), then = truth_of_code(all, parts[1]);
        return bdd_ite(all->bdds, condition, then, truth_of_code(all, parts[2]));
    }
    case CODE_EQUAL:
    case CODE_UNEQUAL: {
        bdd differs =
            code_is_constant(parts[1]) && !parts[1]->low
                ? truth_of_code(all, parts[0])
                : plain_test(all, (code){.op = CODE_UNEQUAL, .operands = {parts[0], parts[1]}});
        return node->op == CODE_UNEQUAL ? differs : bdd_not(differs);
    }
    case CODE_AT_MOST:
        return bdd_not(plain_test(all, (code){.op = CODE_LESS, .operands = {parts[1], parts[0]}}));
    default:
        return plain_test(all, *node);
    }
}

/* An atom that is no single condition counts as unrelated to all others. */
static bdd truth_of_atom(speller *all, const expr *atom)
{
    if (atom->op == EXPR_NOT)
        return bdd_not(truth_of_atom(all, atom->operands[0]));
    const code *condition =
        atom->op == EXPR_VARIABLE ? all->words->propositions.items[atom->number].condition : NULL;
    return condition ? truth_of_code(all, condition) : plain_test(all, (code){.writes = true});
}

/* `states` are those in which the atoms before this one are as in `letter`. */
static void spell(speller *all, size_t atom, uint64_t letter, bdd states)
{
    budget_spend(arena_budget(all->arena), 1);
    if (states == BDD_FALSE)
        return;
    if (atom == all->atoms.count) {
        vec_push(all->arena, &all->letters, letter);
        return;
    }
    bdd truth = all->atoms.items[atom];
    spell(all, atom + 1, letter, bdd_without(all->bdds, states, truth));
    spell(all, atom + 1, letter | UINT64_C(1) << atom, bdd_and(all->bdds, states, truth));
}

letter_vec alphabet_of(arena *arena, const vocabulary *words, const automaton *reader)
{
    speller all = {.arena = arena, .words = words, .bdds = bdd_manager_new(arena)};
    vec_each (atom, &reader->atoms) {
        bdd truth = truth_of_atom(&all, *atom);
        vec_push(arena, &all.atoms, truth);
    }
    spell(&all, 0, 0, BDD_TRUE);
    return all.letters;
}
