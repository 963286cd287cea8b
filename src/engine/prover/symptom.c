#include "engine/prover/symptom.h"

#include "circuit/linear.h"

enum {
    MOST_VISITS = 1000 /* since subformulas may be shared */
};

typedef struct {
    arena *arena;
    blaster *blaster;
    symptom found;
    size_t visits;
} examination;

static void add(examination *work, objective_vec *to, const expr *condition, bool value)
{
    vec_push(work->arena, to, objective_for(work->blaster, condition, value));
}

/* Whether it is `op` over a plain condition, with no bounds. */
static bool is_plain(const formula *read, formula_op op)
{
    return read->op == op && !read->bounds.present && read->left->condition;
}

/* Whether the value of the formula settles those of both its operands; or only that of one. */
static bool needs_both(const formula *read, bool value)
{
    return value ? read->op == FORMULA_AND : read->op == FORMULA_OR || read->op == FORMULA_IMPLIES;
}

static bool needs_either(const formula *read, bool value)
{
    return needs_both(read, !value);
}

static bool left_value(const formula *read, bool value)
{
    return value != (read->op == FORMULA_NOT || read->op == FORMULA_IMPLIES);
}

/* Adds signs of which each run that gives the formula this value meets one, or else adds none. */
static bool add_signs(examination *work, const formula *read, bool value)
{
    if (read->condition || ++work->visits > MOST_VISITS)
        return false;
    if (is_plain(read, value ? FORMULA_FINALLY : FORMULA_GLOBALLY)) {
        add(work, &work->found.signs, read->left->condition, value);
        return true;
    }
    if (read->op == FORMULA_NOT)
        return add_signs(work, read->left, !value);
    if (needs_both(read, value))
        return add_signs(work, read->right, value) ||
               add_signs(work, read->left, left_value(read, value));
    size_t before = work->found.signs.count;
    if (needs_either(read, value) && add_signs(work, read->right, value) &&
        add_signs(work, read->left, left_value(read, value)))
        return true;
    work->found.signs.count = before;
    return false;
}

/* Adds some of what no run that gives the formula this value ever meets. */
static void add_lapses(examination *work, const formula *read, bool value)
{
    if (read->condition || ++work->visits > MOST_VISITS)
        return;
    if (is_plain(read, value ? FORMULA_GLOBALLY : FORMULA_FINALLY))
        add(work, &work->found.lapses, read->left->condition, !value);
    if (read->op == FORMULA_NOT || needs_both(read, value))
        add_lapses(work, read->left, left_value(read, value));
    if (needs_both(read, value))
        add_lapses(work, read->right, value);
}

symptom symptom_of(arena *arena, blaster *blaster, const property *asked)
{
    examination work = {arena, .blaster = blaster};
    const formula *linear = linear_formula(arena, asked);
    if (asked->logic == LOGIC_INVARIANT)
        add(&work, &work.found.signs, asked->formula->condition, false);
    else if (linear && add_signs(&work, linear, false))
        add_lapses(&work, linear, false);
    return work.found;
}
