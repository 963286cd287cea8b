#include "logic/formula.h"

#include <string.h>

enum {
    LONGEST_QUOTED = 400
};

const formula *formula_atom(expr_pool *pool, const expr *condition, span place)
{
    formula atom = {.op = FORMULA_ATOM, .condition = condition, .place = place};
    return arena_copy(pool->arena, &atom, sizeof atom);
}

static const expr *condition_of(expr_pool *pool, formula_op op, const formula *left,
                                const formula *right)
{
    if (!left->condition)
        return NULL;
    if (op == FORMULA_NOT)
        return expr_not(pool, left->condition);
    if (!right || !right->condition)
        return NULL;
    switch (op) {
    case FORMULA_AND:
        return expr_binary(pool, EXPR_AND, left->condition, right->condition);
    case FORMULA_OR:
        return expr_binary(pool, EXPR_OR, left->condition, right->condition);
    case FORMULA_IMPLIES:
        return expr_binary(pool, EXPR_OR, expr_not(pool, left->condition), right->condition);
    case FORMULA_IFF:
        return expr_binary(pool, EXPR_EQUAL, left->condition, right->condition);
    case FORMULA_XOR:
        return expr_binary(pool, EXPR_XOR, left->condition, right->condition);
    default:
        return NULL;
    }
}

const formula *formula_bounded(expr_pool *pool, formula_op op, formula_bounds bounds,
                               const formula *left, const formula *right, span place)
{
    formula made = {.op = op, .left = left, .right = right, .bounds = bounds, .place = place};
    made.condition = condition_of(pool, op, left, right);
    return arena_copy(pool->arena, &made, sizeof made);
}

const formula *formula_new(expr_pool *pool, formula_op op, const formula *left,
                           const formula *right, span place)
{
    return formula_bounded(pool, op, (formula_bounds){0}, left, right, place);
}

const formula *formula_named(expr_pool *pool, const formula *unnamed, const char *text)
{
    formula copy = *unnamed;
    copy.text = text;
    return arena_copy(pool->arena, &copy, sizeof copy);
}

const char *formula_quoted(arena *arena, const formula *of)
{
    span place = of->place;
    size_t length = of->text ? strlen(of->text) : place.end - place.begin;
    if (!length || length > LONGEST_QUOTED)
        return "…";
    char *text =
        arena_string(arena, of->text ? of->text : place.source->text + place.begin, length);
    for (char *at = text; (at = strpbrk(at, "\t\r\n"));)
        *at = ' ';
    bool is_compound = of->op == FORMULA_ATOM ? strchr(text, ' ') != NULL : of->right != NULL;
    return is_compound ? arena_format(arena, "(%s)", text) : text;
}

const formula *formula_swapped(expr_pool *pool, formula_op op, const formula *left,
                               const formula *right, span place)
{
    bool is_weak = op == FORMULA_RELEASE;
    const formula *both = formula_new(pool, is_weak ? FORMULA_OR : FORMULA_AND, left, right, place);
    const char *text = arena_format(pool->arena, "%s %c %s", formula_quoted(pool->arena, left),
                                    is_weak ? '|' : '&', formula_quoted(pool->arena, right));
    return formula_new(pool, op, right, formula_named(pool, both, text), place);
}

typedef struct {
    arena *scratch;
    map known;
} survey;

static formula_traits traits_of(survey *all, const formula *of);

static formula_traits traits_of_operands(survey *all, const formula *of)
{
    formula_traits left = traits_of(all, of->left), right = traits_of(all, of->right);
    return (formula_traits){.has_quantifier = left.has_quantifier || right.has_quantifier,
                            .has_past = left.has_past || right.has_past,
                            .counts_steps = left.counts_steps || right.counts_steps,
                            .is_state = left.is_state && right.is_state,
                            .is_ctl = left.is_ctl && right.is_ctl};
}

static formula_traits traits_of(survey *all, const formula *of)
{
    if (!of || of->condition)
        return (formula_traits){.is_state = true, .is_ctl = true};
    const map_value *known = map_find(&all->known, (uintptr_t)of);
    if (known)
        return *(const formula_traits *)known->constant;
    formula_traits found = traits_of_operands(all, of);
    if (formula_is_quantifier(of)) {
        found.has_quantifier = found.is_state = true;
        found.is_ctl = formula_is_future(of->left) && traits_of_operands(all, of->left).is_ctl;
    } else if (!formula_is_connective(of)) {
        found.is_state = found.is_ctl = false;
        found.has_past |= formula_is_past(of);
        found.counts_steps |= of->bounds.present || of->op == FORMULA_NEXT ||
                              of->op == FORMULA_YESTERDAY || of->op == FORMULA_WEAK_YESTERDAY;
    }
    const formula_traits *kept = arena_copy(all->scratch, &found, sizeof found);
    map_insert(all->scratch, &all->known, (uintptr_t)of)->constant = kept;
    return found;
}

formula_traits formula_traits_of(budget *budget, const formula *of)
{
    survey all = {.scratch = arena_open_scratch(budget)};
    formula_traits found = traits_of(&all, of);
    arena_close(all.scratch);
    return found;
}
