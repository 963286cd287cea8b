/* What is known of each cell at the present point of the code, with a trail to undo it. */
#include "lang/murphi/lower.h"

enum {
    DEEPEST_ASSUMED = 64, /* so that a long conjunction takes linear time */
    MOST_SEARCHED = 1000, /* nodes; after more, all is forgotten */
};

interval mu_known(mu_lowering *work, uint32_t address)
{
    const mu_cell *asked = &work->cells.items[address];
    if (!interval_is_empty(asked->known))
        return asked->known;
    if (!mu_is_state(work, (cell)address) || work->is_starting ||
        work->knows->may_be_undefined[asked->leaf])
        return asked->usual;
    work->cells.items[asked->leaf].is_trusted = true;
    return asked->type->values;
}

void mu_learn(mu_lowering *work, uint32_t address, interval values)
{
    interval *known = &work->cells.items[address].known;
    if (known->low == values.low && known->high == values.high)
        return;
    vec_push(work->arena, &work->trail, (mu_fact){address, *known});
    *known = values;
}

/* A NULL `leaf` stands for any. */
static void blur_cell(mu_lowering *work, uint32_t address, const uint32_t *leaf, interval values)
{
    const mu_cell *blurred = &work->cells.items[address];
    if (!interval_is_empty(blurred->known) && (!leaf || blurred->leaf == *leaf))
        mu_learn(work, address, leaf ? interval_hull(blurred->known, values) : NO_CELL);
}

static void blur_cells(mu_lowering *work, interval span, const uint32_t *leaf, interval values)
{
    size_t width = (size_t)(span.high - span.low) + 1, changes = work->trail.count;
    mu_spend(work, (width < changes ? width : changes) / 16);
    for (size_t i = 0; width <= changes && i < width; i++)
        blur_cell(work, (uint32_t)span.low + (uint32_t)i, leaf, values);
    for (size_t i = 0; width > changes && i < changes; i++)
        if (interval_has(span, (cell)work->trail.items[i].address))
            blur_cell(work, work->trail.items[i].address, leaf, values);
}

void mu_blur(mu_lowering *work, interval span, interval values)
{
    blur_cells(work, span, &work->cells.items[span.low].leaf, values);
}

void mu_rewind(mu_lowering *work, size_t length)
{
    while (work->trail.count > length) {
        mu_fact before = vec_pop(&work->trail);
        work->cells.items[before.address].known = before.values;
    }
}

size_t mu_suspend(mu_lowering *work)
{
    size_t length = work->trail.count;
    blur_cells(work, (interval){0, (cell)work->cells.count - 1}, NULL, NO_CELL);
    return length;
}

static void forget_write(mu_lowering *work, mu_access access, void *context)
{
    (void)context;
    if (access.value)
        mu_blur(work, access.cells, code_bounds(access.value));
    else if (access.writes)
        blur_cells(work, access.cells, NULL, NO_CELL);
}

void mu_resume(mu_lowering *work, size_t length, const code *ran)
{
    mu_rewind(work, length);
    if (ran && ran->writes && length &&
        !mu_list_accesses(work, ran, MOST_SEARCHED, forget_write, NULL))
        mu_suspend(work);
}

/* ---- Conditions ---- */

/* The code yields one of `values`, but not `excluded` if that is set. */
static void narrow(mu_lowering *work, const code *value, interval values, const cell *excluded)
{
    if (value->op == CODE_CHECK) {
        narrow(work, value->operands[0], interval_meet(values, value->allowed), excluded);
    } else if (value->op == CODE_LOAD && code_is_constant(value->operands[0])) {
        uint32_t address = (uint32_t)value->operands[0]->low;
        values = interval_meet(values, mu_known(work, address));
        if (excluded && values.low < values.high) {
            values.low += values.low == *excluded;
            values.high -= values.high == *excluded;
        }
        if (!interval_is_empty(values))
            mu_learn(work, address, values);
    }
}

static void assume_order(mu_lowering *work, const code *lower, const code *higher, bool is_strict)
{
    narrow(work, lower, interval_clipped(INT32_MIN, (int64_t)higher->high - is_strict), NULL);
    narrow(work, higher, interval_clipped((int64_t)lower->low + is_strict, INT32_MAX), NULL);
}

static bool is_just(const code *value, bool truth)
{
    return code_is_constant(value) && value->low == truth;
}

static void assume(mu_lowering *work, const code *condition, bool truth)
{
    const code *left = condition->operands[0], *right = condition->operands[1];
    bool is_strict = (condition->op == CODE_LESS) == truth;
    switch (condition->op) {
    case CODE_IF:
        if (is_just(condition->operands[truth ? 2 : 1], !truth)) {
            assume(work, left, truth);
            assume(work, condition->operands[truth ? 1 : 2], truth);
        }
        return;
    case CODE_EQUAL:
    case CODE_UNEQUAL:
        if (is_just(right, false))
            assume(work, left, (condition->op == CODE_UNEQUAL) == truth);
        else if ((condition->op == CODE_EQUAL) == truth)
            narrow(work, left, code_bounds(right), NULL);
        else if (code_is_constant(right))
            narrow(work, left, ANY_CELL, &right->low);
        return;
    case CODE_LESS:
    case CODE_AT_MOST:
        assume_order(work, truth ? left : right, truth ? right : left, is_strict);
        return;
    default:
        narrow(work, condition, truth ? ANY_CELL : interval_of(0), truth ? &(cell){0} : NULL);
    }
}

void mu_assume(mu_lowering *work, const code *condition, bool truth)
{
    if (!condition->writes && condition->depth <= DEEPEST_ASSUMED)
        assume(work, condition, truth);
}

/* ---- Branches ---- */

mu_fork mu_branch(mu_lowering *work, const code *condition)
{
    mu_fork fork = {condition, work->trail.count, work->pending.count};
    mu_assume(work, condition, true);
    return fork;
}

static void set_aside(mu_lowering *work, const mu_fork *fork)
{
    mu_spend(work, (work->trail.count - fork->trail_length) / 16);
    for (size_t i = fork->trail_length; i < work->trail.count; i++) {
        uint32_t address = work->trail.items[i].address;
        vec_push(work->arena, &work->pending, (mu_fact){address, mu_known(work, address)});
    }
    mu_rewind(work, fork->trail_length);
}

void mu_otherwise(mu_lowering *work, const mu_fork *fork)
{
    set_aside(work, fork);
    mu_assume(work, fork->condition, false);
}

static void widen_pending(mu_lowering *work, size_t first)
{
    for (mu_fact *each = work->pending.items + first;
         each < work->pending.items + work->pending.count; each++)
        each->values = interval_hull(each->values, mu_known(work, each->address));
}

const code *mu_merge(mu_lowering *work, const mu_fork *fork, const code *then,
                     const code *otherwise)
{
    bool after_then = mu_may_be(fork->condition, true) && !(then && then->is_dead_end);
    bool after_otherwise =
        mu_may_be(fork->condition, false) && !(otherwise && otherwise->is_dead_end);
    vec_reserve(work->arena, &work->pending, 1);
    if (!after_then) {
        work->pending.count = fork->first_pending;
    } else if (!after_otherwise) {
        mu_rewind(work, fork->trail_length);
    } else {
        widen_pending(work, fork->first_pending);
        size_t second = work->pending.count;
        set_aside(work, fork);
        widen_pending(work, second);
    }
    /* Backwards, so that where both branches changed a cell, the entry that joins them wins. */
    while (work->pending.count > fork->first_pending) {
        mu_fact joined = vec_pop(&work->pending);
        interval before = mu_known(work, joined.address);
        if (before.low != joined.values.low || before.high != joined.values.high)
            mu_learn(work, joined.address, joined.values);
    }
    if (!then && !otherwise)
        return code_is_pure(fork->condition) ? NULL : fork->condition;
    return code_if(work->program, fork->condition, then ? then : mu_number(work, 0),
                   otherwise ? otherwise : mu_number(work, 0));
}
