#include "check/circuit/vacuity.h"

/* How a subformula occurs, as a set of flags. */
enum {
    POSITIVE = 1,
    NEGATIVE = 2,
    TEMPORAL = 4, /* under a temporal operator */
};

typedef struct {
    arena *scratch, *results;
    symbolic_engine *engine;
    expr_pool *pool;
    const property *held;
    bool every_subformula;
    map occurrences, tested;
    idle_parts found;
} search;

static bool is_quantifier(const formula *read)
{
    return read->op == FORMULA_EXISTS || read->op == FORMULA_FORALL;
}

static unsigned flipped(unsigned occurs)
{
    return (occurs & TEMPORAL) | (occurs & POSITIVE ? NEGATIVE : 0) |
           (occurs & NEGATIVE ? POSITIVE : 0);
}

static void survey(search *search, const formula *read, unsigned occurs)
{
    if (!read)
        return;
    map_value *known = map_insert(search->scratch, &search->occurrences, (uintptr_t)read);
    if ((known->number | occurs) == known->number)
        return;
    known->number |= occurs;
    if (read->op == FORMULA_IFF || read->op == FORMULA_XOR)
        occurs |= POSITIVE | NEGATIVE;
    if (read->op >= FORMULA_EXISTS)
        occurs |= TEMPORAL;
    bool negates = read->op == FORMULA_NOT || read->op == FORMULA_IMPLIES;
    survey(search, read->left, negates ? flipped(occurs) : occurs);
    survey(search, read->right, occurs);
}

static unsigned occurrence(const search *search, const formula *read)
{
    return (unsigned)map_find(&search->occurrences, (uintptr_t)read)->number;
}

static bool holds_instead(search *search, const formula *variant)
{
    property asked = *search->held;
    asked.formula = variant;
    outcome answer = {0};
    /* The engine may remember a property by its address. */
    const property *kept = arena_copy(search->results, &asked, sizeof asked);
    symbolic_check(search->engine, kept, (trace_wishes){0}, search->results, &answer);
    return answer.verdict == VERDICT_HOLDS;
}

static bool premise_never_happens(search *search, const formula *implication)
{
    expr_pool *pool = search->pool;
    span place = implication->left->place;
    const formula *never = formula_new(pool, FORMULA_NOT, implication->left, NULL, place);
    if (occurrence(search, implication) & TEMPORAL) {
        never = formula_new(pool, FORMULA_GLOBALLY, never, NULL, place);
        if (search->held->logic == LOGIC_CTL || search->held->logic == LOGIC_CTL_STAR)
            never = formula_new(pool, FORMULA_FORALL, never, NULL, place);
    }
    return holds_instead(search, never);
}

/* `copies` starts out with the one subformula to replace. */
static const formula *substitute(search *search, const formula *read, map *copies)
{
    const map_value *known = read ? map_find(copies, (uintptr_t)read) : NULL;
    if (!read || known)
        return known ? known->constant : NULL;
    const formula *left = substitute(search, read->left, copies);
    const formula *right = substitute(search, read->right, copies);
    const formula *copy = read;
    if (left && (left != read->left || right != read->right))
        copy = formula_bounded(search->pool, read->op, read->bounds, left, right, read->place);
    map_insert(search->scratch, copies, (uintptr_t)read)->constant = copy;
    return copy;
}

/* Whether the property holds even with the value that is least in its favour. */
static bool does_not_matter(search *search, const formula *part)
{
    unsigned polarity = occurrence(search, part) & (POSITIVE | NEGATIVE);
    if (polarity == (POSITIVE | NEGATIVE) || (part->condition && !part->condition->reads_variables))
        return false;
    const expr *worst = expr_boolean(search->pool, polarity == NEGATIVE);
    const formula *constant = formula_atom(search->pool, worst, part->place);
    map copies = {0};
    map_insert(search->scratch, &copies, (uintptr_t)part)->constant = constant;
    return holds_instead(search, substitute(search, search->held->formula, &copies));
}

static bool is_positive_implication(const search *search, const formula *read)
{
    return read->op == FORMULA_IMPLIES && !(occurrence(search, read) & NEGATIVE);
}

static void test(search *search, const formula *read, const formula *parent)
{
    if (!read || map_insert(search->scratch, &search->tested, (uintptr_t)read)->number++)
        return;
    bool stands_alone = parent && !is_quantifier(parent);
    if (search->every_subformula && stands_alone && does_not_matter(search, read)) {
        vec_push(search->results, &search->found, (idle_part){read, false});
    } else if (is_positive_implication(search, read) && premise_never_happens(search, read)) {
        vec_push(search->results, &search->found, (idle_part){read->left, true});
    } else {
        test(search, read->left, read);
        test(search, read->right, read);
    }
}

static bool has_implication(arena *scratch, const formula *read, map *seen)
{
    if (!read || map_insert(scratch, seen, (uintptr_t)read)->number++)
        return false;
    return read->op == FORMULA_IMPLIES || has_implication(scratch, read->left, seen) ||
           has_implication(scratch, read->right, seen);
}

bool may_have_idle_parts(budget *budget, const property *held, bool every_subformula)
{
    arena *scratch = arena_open_scratch(budget);
    bool may = every_subformula || has_implication(scratch, held->formula, &(map){0});
    arena_close(scratch);
    return may && !held->automaton;
}

idle_parts find_idle_parts(arena *results, symbolic_engine *engine, expr_pool *pool,
                           const property *held, bool every_subformula)
{
    search made = {.scratch = arena_open_scratch(arena_budget(results)),
                   .results = results,
                   .engine = engine,
                   .pool = pool,
                   .held = held,
                   .every_subformula = every_subformula};
    survey(&made, held->formula, POSITIVE);
    test(&made, held->formula, NULL);
    arena_close(made.scratch);
    return made.found;
}
