#include "logic/term.h"

enum {
    MOST_CUBES = 8, /* of a condition that is taken apart, or of its negation */
    DEEPEST_SPLIT = 12,
};

typedef struct {
    term_pool *pool;
    arena *results;
    automaton *into;
    bool is_coarse, has_overflowed;
    map atoms, terms, presents;
} conversion;

static const term *literal(conversion *all, const expr *condition, const formula *subformula,
                           bool value)
{
    uintptr_t key = condition ? (uintptr_t)condition : (uintptr_t)subformula;
    map_value *number = map_insert(all->pool->arena, &all->atoms, key);
    if (!number->number) {
        vec_push(all->results, &all->into->atoms, condition);
        vec_push(all->results, &all->into->subformulas, subformula);
        number->number = all->into->atoms.count;
    }
    all->has_overflowed |= number->number > MOST_ATOMS;
    if (all->has_overflowed)
        return term_constant(all->pool, true);
    return term_literal(all->pool, (uint32_t)number->number - 1, value);
}

/* ---- Conditions ---- */

static bool is_connective(const expr *checked)
{
    bool joins = checked->op == EXPR_AND || checked->op == EXPR_OR || checked->op == EXPR_XOR ||
                 checked->op == EXPR_EQUAL;
    return joins && checked->operands[0]->type.kind == TYPE_BOOLEAN && !checked->may_fault;
}

typedef struct {
    unsigned when[2]; /* false, and true */
} cube_count;

/* More than MOST_CUBES where it is too large to count. */
static cube_count count_cubes(const expr *of, int depth)
{
    static const cube_count too_many = {{MOST_CUBES + 1, MOST_CUBES + 1}};
    if (of->op == EXPR_NOT) {
        cube_count inner = count_cubes(of->operands[0], depth);
        return (cube_count){{inner.when[1], inner.when[0]}};
    }
    if (!is_connective(of))
        return (cube_count){{1, 1}};
    cube_count left = depth ? count_cubes(of->operands[0], depth - 1) : too_many;
    if (left.when[0] > MOST_CUBES || left.when[1] > MOST_CUBES)
        return too_many;
    cube_count right = count_cubes(of->operands[1], depth - 1);
    const unsigned *p = left.when, *q = right.when;
    cube_count sum = {{p[0] * q[0] + p[1] * q[1], p[0] * q[1] + p[1] * q[0]}};
    if (of->op == EXPR_AND)
        sum = (cube_count){{p[0] + q[0], p[1] * q[1]}};
    else if (of->op == EXPR_OR)
        sum = (cube_count){{p[0] * q[0], p[1] + q[1]}};
    return sum.when[0] > MOST_CUBES || sum.when[1] > MOST_CUBES ? too_many : sum;
}

/* The terms are by operand and value. */
static const term *connect(term_pool *pool, formula_op op, bool value, const term *const left[2],
                           const term *const right[2])
{
    if (op == FORMULA_IFF || op == FORMULA_XOR) {
        bool agree = (op == FORMULA_IFF) == value;
        return term_new(pool, TERM_OR, term_new(pool, TERM_AND, left[1], right[agree]),
                        term_new(pool, TERM_AND, left[0], right[!agree]));
    }
    return term_new(pool, (op == FORMULA_AND) == value ? TERM_AND : TERM_OR,
                    left[value != (op == FORMULA_IMPLIES)], right[value]);
}

/* A small condition is taken apart, which shows what it has in common with others. */
static const term *of_condition(conversion *all, const expr *condition, bool value)
{
    if (condition->op == EXPR_CONSTANT)
        return term_constant(all->pool, (bool)condition->number == value);
    if (condition->op == EXPR_NOT)
        return of_condition(all, condition->operands[0], !value);
    if (all->is_coarse || !is_connective(condition) ||
        count_cubes(condition, DEEPEST_SPLIT).when[0] > MOST_CUBES)
        return literal(all, condition, NULL, value);
    const term *parts[2][2];
    for (int i = 0; i < 2; i++) {
        parts[i][1] = of_condition(all, condition->operands[i], true);
        parts[i][0] = term_not(all->pool, parts[i][1]);
    }
    formula_op op = condition->op == EXPR_XOR ? FORMULA_XOR : FORMULA_IFF;
    if (condition->op == EXPR_AND || condition->op == EXPR_OR)
        op = condition->op == EXPR_AND ? FORMULA_AND : FORMULA_OR;
    return connect(all->pool, op, value, parts[0], parts[1]);
}

/* ---- Formulas ---- */

static bool speaks_of_present(conversion *all, const formula *checked)
{
    if (!checked || checked->condition || formula_is_quantifier(checked))
        return true;
    const map_value *known = map_find(&all->presents, (uintptr_t)checked);
    if (known)
        return known->number;
    bool does = formula_is_connective(checked) && speaks_of_present(all, checked->left) &&
                speaks_of_present(all, checked->right);
    map_insert(all->pool->arena, &all->presents, (uintptr_t)checked)->number = does;
    return does;
}

static const term *of_formula(conversion *all, const formula *meant, bool value);

static const term *of_connective(conversion *all, const formula *meant, bool value)
{
    if (meant->op == FORMULA_NOT)
        return of_formula(all, meant->left, !value);
    bool needs_both = meant->op == FORMULA_IFF || meant->op == FORMULA_XOR;
    const term *left[2] = {0}, *right[2] = {0};
    for (int each = 0; each < 2; each++)
        if (needs_both || each == (value != (meant->op == FORMULA_IMPLIES)))
            left[each] = of_formula(all, meant->left, each);
    for (int each = 0; each < 2; each++)
        if (needs_both || each == value)
            right[each] = of_formula(all, meant->right, each);
    return connect(all->pool, meant->op, value, left, right);
}

static const term_op term_ops[] = {
    [FORMULA_NEXT] = TERM_NEXT,
    [FORMULA_FINALLY] = TERM_UNTIL,
    [FORMULA_GLOBALLY] = TERM_RELEASE,
    [FORMULA_UNTIL] = TERM_UNTIL,
    [FORMULA_RELEASE] = TERM_RELEASE,
    [FORMULA_YESTERDAY] = TERM_YESTERDAY,
    [FORMULA_WEAK_YESTERDAY] = TERM_WEAK_YESTERDAY,
    [FORMULA_ONCE] = TERM_SINCE,
    [FORMULA_HISTORICALLY] = TERM_TRIGGERED,
    [FORMULA_SINCE] = TERM_SINCE,
    [FORMULA_TRIGGERED] = TERM_TRIGGERED,
};

/* `kept` may be NULL. */
static const term *unrolled(term_pool *pool, term_op op, formula_bounds bounds, const term *kept,
                            const term *goal)
{
    bool is_least = op == TERM_UNTIL || op == TERM_SINCE;
    term_op step = is_least ? TERM_YESTERDAY : TERM_WEAK_YESTERDAY;
    if (op == TERM_UNTIL || op == TERM_RELEASE)
        step = TERM_NEXT;
    term_op choice = is_least ? TERM_OR : TERM_AND;
    const term *rest = goal;
    for (uint32_t distance = bounds.high; distance-- > 0;) {
        rest = term_new(pool, step, rest, NULL);
        if (kept)
            rest = term_new(pool, term_dual(choice), kept, rest);
        if (distance >= bounds.low)
            rest = term_new(pool, choice, goal, rest);
    }
    return rest;
}

static const term *of_temporal(conversion *all, const formula *meant, bool value)
{
    term_op op = value ? term_ops[meant->op] : term_dual(term_ops[meant->op]);
    const term *left = of_formula(all, meant->left, value);
    const term *right = meant->right ? of_formula(all, meant->right, value) : NULL;
    if (meant->bounds.present)
        return unrolled(all->pool, op, meant->bounds, right ? left : NULL, right ? right : left);
    if (right || op == TERM_NEXT || op == TERM_YESTERDAY || op == TERM_WEAK_YESTERDAY)
        return term_new(all->pool, op, left, right);
    return term_unary(all->pool, op, left);
}

static const term *of_formula(conversion *all, const formula *meant, bool value)
{
    uint64_t key = (uintptr_t)meant + value;
    const map_value *known = map_find(&all->terms, key);
    if (known)
        return known->constant;
    const term *made;
    if (meant->condition)
        made = of_condition(all, meant->condition, value);
    else if (formula_is_quantifier(meant) || (all->is_coarse && speaks_of_present(all, meant)))
        made = literal(all, NULL, meant, value);
    else if (formula_is_connective(meant))
        made = of_connective(all, meant, value);
    else
        made = of_temporal(all, meant, value);
    map_insert(all->pool->arena, &all->terms, key)->constant = made;
    return made;
}

const term *term_of_formula(term_pool *pool, arena *results, automaton *into, const formula *meant,
                            bool value, bool is_coarse)
{
    conversion all = {.pool = pool, .results = results, .into = into, .is_coarse = is_coarse};
    const term *made = of_formula(&all, meant, value);
    return all.has_overflowed ? NULL : made;
}
