#include "circuit/linear.h"

typedef struct {
    arena *arena;
    map known; /* by formula and value */
} translator;

static const formula *strip(translator *work, const formula *read, bool value);

static const formula *rebuilt(translator *work, const formula *model, const formula *left,
                              const formula *right)
{
    if (!left || (model->right && !right))
        return NULL;
    formula *made = arena_copy(work->arena, model, sizeof *model);
    made->left = left;
    made->right = right;
    return made;
}

/* Where a formula offers an alternative, a path cannot tell which was meant unless a condition
 * decides it. */
static const formula *strip_path(translator *work, const formula *path, bool value)
{
    bool is_choice;
    switch (path->op) {
    case FORMULA_NEXT:
        return rebuilt(work, path, strip(work, path->left, value), NULL);
    case FORMULA_FINALLY:
    case FORMULA_GLOBALLY:
        is_choice = value == (path->op == FORMULA_FINALLY);
        if (is_choice && !path->left->condition)
            return NULL;
        return rebuilt(work, path, strip(work, path->left, value), NULL);
    case FORMULA_UNTIL:
    case FORMULA_RELEASE:
        is_choice = value == (path->op == FORMULA_UNTIL);
        if (path->bounds.present || !(is_choice ? path->right : path->left)->condition)
            return NULL;
        return rebuilt(work, path, strip(work, path->left, value), strip(work, path->right, value));
    default:
        return NULL;
    }
}

static const formula *strip_operator(translator *work, const formula *read, bool value)
{
    switch (read->op) {
    case FORMULA_NOT:
        return rebuilt(work, read, strip(work, read->left, !value), NULL);
    case FORMULA_AND:
    case FORMULA_OR:
    case FORMULA_IMPLIES:
        if (value != (read->op == FORMULA_AND) && !read->left->condition && !read->right->condition)
            return NULL;
        return rebuilt(work, read, strip(work, read->left, value != (read->op == FORMULA_IMPLIES)),
                       strip(work, read->right, value));
    case FORMULA_FORALL:
    case FORMULA_EXISTS:
        return value == (read->op == FORMULA_FORALL) ? strip_path(work, read->left, value) : NULL;
    default:
        return NULL;
    }
}

/* A formula with no quantifier that has `value` on all fair paths from just those states with a
 * fair path where `read` has it. */
static const formula *strip(translator *work, const formula *read, bool value)
{
    if (read->condition)
        return read;
    const map_value *known = map_find(&work->known, (uintptr_t)read + value);
    if (known)
        return known->constant;
    const formula *made = strip_operator(work, read, value);
    map_insert(work->arena, &work->known, (uintptr_t)read + value)->constant = made;
    return made;
}

const formula *linear_formula(arena *arena, const property *asked)
{
    if (asked->logic == LOGIC_CTL)
        return strip(&(translator){.arena = arena}, asked->formula, true);
    return asked->logic == LOGIC_LTL ? asked->formula : NULL;
}

const formula *invariant_part(const formula *linear, bool *value)
{
    *value = true;
    for (; linear->op == FORMULA_NOT && !linear->condition; linear = linear->left)
        *value = !*value;
    bool is_always = linear->op == (*value ? FORMULA_GLOBALLY : FORMULA_FINALLY);
    return is_always && !linear->bounds.present && linear->left->condition ? linear->left : NULL;
}

static bool reads_steps(translator *work, const circuit *circuit, const formula *read)
{
    if (!read || map_insert(work->arena, &work->known, (uintptr_t)read)->number++)
        return false;
    if (read->condition)
        return circuit_reads_step(circuit, arena_budget(work->arena), read->condition);
    return reads_steps(work, circuit, read->left) || reads_steps(work, circuit, read->right);
}

bool linear_reads_steps(arena *scratch, const circuit *circuit, const formula *linear)
{
    return reads_steps(&(translator){.arena = scratch}, circuit, linear);
}
