#include "engine/symbolic/explain.h"

#include "engine/symbolic/ctl_star.h"

#define TO_THE_END SIZE_MAX

static size_t position_of(const explanation *told)
{
    return told->path->positions.count ? told->path->positions.count - 1 : 0;
}

static void claim_between(explanation *told, size_t first, size_t last, const formula *read,
                          bool value)
{
    if (read && (!read->condition || read->condition->reads_variables))
        vec_push(told->path->arena, &told->claims, (claim){read, value, first, last});
}

void claim_from(explanation *told, size_t first, const formula *read, bool value)
{
    claim_between(told, first, position_of(told), read, value);
}

static bool can_show(const formula *read, bool value, unsigned depth)
{
    if (read->condition || formula_is_past(read))
        return false;
    if (read->op == FORMULA_EXISTS || read->op == FORMULA_FORALL)
        return value == (read->op == FORMULA_EXISTS);
    if (read->op == FORMULA_NOT)
        return can_show(read->left, !value, depth);
    if (!depth || read->op == FORMULA_IFF || read->op == FORMULA_XOR)
        return true;
    return can_show(read->left, value != (read->op == FORMULA_IMPLIES), depth - 1) ||
           can_show(read->right, value, depth - 1);
}

bool path_can_show(const formula *read, bool value)
{
    return can_show(read, value, LOOK_AHEAD);
}

/* Whether the path's end can be in `states`; if so, it is from now on. */
static bool settle_on(explanation *told, bdd states)
{
    if (!bdd_intersects(told->labels->system->bdds, path_end(told->path), states))
        return false;
    path_narrow(told->path, states);
    return true;
}

static bool can_have(explanation *told, const formula *read, bool value)
{
    return settle_on(told, label(told->labels, read, value));
}

/* One path can go on for only one of the two. */
static void explain_both(explanation *told, const formula *first, bool first_value,
                         const formula *second, bool second_value)
{
    bool follows_first =
        !second || (path_can_show(first, first_value) && !path_can_show(second, second_value));
    claim_from(told, position_of(told), follows_first ? second : first,
               follows_first ? second_value : first_value);
    explain(told, follows_first ? first : second, follows_first ? first_value : second_value);
}

static void explain_connective(explanation *told, const formula *read, bool value)
{
    const formula *left = read->left, *right = read->right;
    bool left_value = value != (read->op == FORMULA_IMPLIES);
    if (read->op == FORMULA_IFF || read->op == FORMULA_XOR) {
        left_value = can_have(told, left, true);
        explain_both(told, left, left_value, right,
                     left_value == (value == (read->op == FORMULA_IFF)));
    } else if (value == (read->op == FORMULA_AND)) {
        explain_both(told, left, left_value, right, value);
    } else {
        bool prefers_right = path_can_show(right, value) && !path_can_show(left, left_value);
        if ((prefers_right && can_have(told, right, value)) || !can_have(told, left, left_value))
            explain(told, right, value);
        else
            explain(told, left, left_value);
    }
}

/* What the path did from `start` until it came to an end in `done`. */
static void explain_arrival(explanation *told, const path_question *asked, size_t start)
{
    bool value = asked->operand_value;
    size_t end = position_of(told);
    if (end > start)
        claim_between(told, start, end - 1, asked->is_universal ? asked->goal : asked->hold,
                      value != asked->is_universal);
    if (asked->is_universal)
        explain_both(told, asked->goal, !value, asked->hold, !value);
    else
        explain(told, asked->goal, value);
}

/* Goes down the layers for `steps` steps. Returns whether it came to `done` on the way. */
static bool descend(explanation *told, const bdd_vec *layers, uint32_t steps, bdd done)
{
    while (!settle_on(told, done)) {
        if (!steps--)
            return false;
        path_add_step(told->path, told->path->relation,
                      layers->items[steps < layers->count ? steps : layers->count - 1]);
    }
    return true;
}

static void explain_bounded(explanation *told, const path_question *asked, path_sets sets)
{
    bounded_layers layers = bounded_layers_of(told->labels, told->path->arena, asked);
    bool value = asked->operand_value;
    size_t start = position_of(told);
    if (descend(told, layers.early, asked->bounds.low,
                asked->is_universal && asked->bounds.low ? bdd_not(sets.hold) : BDD_FALSE) &&
        position_of(told) - start < asked->bounds.low) {
        explain(told, asked->hold, !value);
        return;
    }
    if (!asked->is_universal) {
        path_add_shortest(told->path, sets.done, sets.wait);
        explain_arrival(told, asked, start);
        return;
    }
    start = position_of(told);
    if (descend(told, layers.late, asked->bounds.high - asked->bounds.low, sets.done))
        explain_arrival(told, asked, start);
    else
        claim_from(told, start, asked->goal, !value);
}

static void explain_path(explanation *told, const path_question *asked)
{
    symbolic_system *system = told->labels->system;
    path_sets sets = path_sets_of(told->labels, asked);
    size_t start = position_of(told);
    if (asked->bounds.present) {
        explain_bounded(told, asked, sets);
    } else if (asked->is_next) {
        path_add_step(told->path, told->path->relation, sets.done);
        explain(told, asked->goal, asked->operand_value);
    } else if (path_add_shortest(told->path, sets.done, sets.wait)) {
        explain_arrival(told, asked, start);
    } else {
        bdd *core = bdd_roots(system->bdds, told->path->arena, 1)->items;
        *core = close_under(told->path->relation, FORWARD, path_end(told->path), sets.wait);
        bdd region = bdd_keep(system->bdds, *core);
        shrink_to_fair_core(system_fair_graph(system), core);
        path_add_lasso(told->path, system_fair_graph(system), region, *core);
        claim_between(told, start, TO_THE_END, asked->goal, !asked->operand_value);
    }
}

void explain(explanation *told, const formula *read, bool value)
{
    if (read->op == FORMULA_NOT && !read->condition) {
        explain(told, read->left, !value);
    } else if (read->condition || formula_is_past(read) || formula_is_quantifier(read)) {
        claim_from(told, position_of(told), read, value);
        if (!path_can_show(read, value))
            return;
        if (ctl_star_is_general(told->labels, read)) {
            claim_from(told, position_of(told), read->left, value);
            ctl_star_add_lasso(told->labels, read, told->path);
        } else {
            path_question asked = path_question_of(read);
            explain_path(told, &asked);
        }
    } else {
        explain_connective(told, read, value);
    }
}

trace *explanation_trace(explanation *told, arena *results)
{
    path_begin(told->path);
    trace *made = system_trace(told->labels->system, results, told->path);
    vec_each (each, &told->claims) {
        vec_push(results, &made->claims, *each);
        if (each->last == TO_THE_END)
            vec_last(&made->claims).last = made->valuations.count - 1;
    }
    return made;
}
