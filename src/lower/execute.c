#include "lower/execute.h"

#include <assert.h>

enum {
    MOST_OPEN_ROUNDS = 48, /* of one loop, whose condition depends on the state */
    MOST_NODES_RUN = 1 << 25,
    MOST_TERMS = 1 << 21,
    MOST_TERM_DEPTH = EXPR_MAX_DEPTH / 8,
};

const code_fault TOO_MANY_ROUNDS = {
    .message = "a loop can take more rounds than were unrolled; `--engine explicit` has no limit",
    .kind = FAULT_GAP};

/* A run that is set aside, to be merged with the others where they meet again. */
typedef struct way_out {
    const expr *when; /* tells it from those that are set aside later */
    const expr *reach, *value;
    cell_terms changes;
} way_out;

executor *executor_new(arena *arena, expr_pool *pool, const program *of)
{
    executor *made = arena_new(arena, executor);
    *made = (executor){.arena = arena,
                       .pool = pool,
                       .program = of,
                       .cells = arena_array(arena, const expr *, of->cells.count),
                       .watched = NO_CELL_ADDRESS,
                       .stamps = arena_array(arena, uint64_t, of->cells.count),
                       .fuel = MOST_NODES_RUN};
    for (size_t i = 0; i < of->cells.count; i++)
        made->cells[i] = expr_scalar(pool, of->cells.items[i].initial);
    return made;
}

/* ---- Memory ---- */

void executor_write(executor *run, uint32_t address, const expr *value)
{
    if (run->cells[address] == value)
        return;
    vec_push(run->arena, &run->trail, (cell_term){address, run->cells[address]});
    run->cells[address] = value;
}

void executor_undo(executor *run, size_t length)
{
    while (run->trail.count > length) {
        cell_term old = vec_pop(&run->trail);
        run->cells[old.address] = old.value;
    }
}

static bool is_new(executor *run, uint32_t address)
{
    bool is = run->stamps[address] != run->stamp;
    run->stamps[address] = run->stamp;
    return is;
}

static void spend(executor *run, uint64_t work)
{
    budget_spend(arena_budget(run->arena), work);
    run->fuel -= work < run->fuel ? work : run->fuel;
    if (!run->fuel || run->pool->all.count > MOST_TERMS || run->reach->depth > MOST_TERM_DEPTH)
        run->obstacle = "its code is too large once loops and calls are written out";
}

void executor_list_changes(executor *run, size_t length, arena *arena, cell_terms *changes)
{
    run->stamp++;
    spend(run, run->trail.count - length);
    for (size_t i = length; i < run->trail.count; i++) {
        cell_term old = run->trail.items[i];
        if (is_new(run, old.address) && run->cells[old.address] != old.value)
            vec_push(arena, changes, (cell_term){old.address, run->cells[old.address]});
    }
}

/* Where a block of so many cells may begin. */
static term_cases places(executor *run, const code *address, const expr *value, uint32_t cells)
{
    assert(address);
    interval all = {0, (cell)(run->program->cells.count - cells)};
    return term_split(run->pool, run->arena, value, interval_meet(code_bounds(address), all));
}

static const expr *load(executor *run, const term_cases *from, uint32_t offset)
{
    const expr *value = NULL;
    spend(run, from->count);
    vec_each (place, from) {
        const expr *held = run->cells[place->value + offset];
        run->has_read_watched |= place->value + offset == run->watched;
        value = value ? term_choose(run->pool, place->when, held, value) : held;
    }
    return value ? value : expr_scalar(run->pool, 0);
}

static void store(executor *run, const term_cases *to, uint32_t offset, const expr *value)
{
    spend(run, to->count);
    vec_each (place, to) {
        uint32_t address = (uint32_t)place->value + offset;
        const cell_info *info = &run->program->cells.items[address];
        if (info->kind == CELL_CONSTANT)
            continue;
        const expr *fitting =
            term_narrow(run->pool, value, interval_hull(info->range, interval_of(info->initial)));
        executor_write(run, address,
                       to->count == 1
                           ? fitting
                           : term_choose(run->pool, place->when, fitting, run->cells[address]));
    }
}

/* ---- Parting and meeting ---- */

static bool is_dead(const executor *run)
{
    return run->obstacle || expr_is(run->reach, false);
}

static void fault_if(executor *run, const expr *condition, const code_fault *fault)
{
    const expr *when = term_and(run->pool, run->reach, condition);
    if (!fault || expr_is(when, false))
        return;
    vec_push(run->arena, &run->met, (encounter){.fault = fault, .when = when});
    run->reach = term_unless(run->pool, run->reach, condition);
    run->fault_count++;
}

static way_out set_aside(executor *run, size_t since, const expr *when, const expr *value)
{
    way_out made = {.when = when, .reach = run->reach, .value = value};
    if (!is_dead(run))
        executor_list_changes(run, since, run->arena, &made.changes);
    return made;
}

/* Merges it with the present run, which has this value. Both parted where the trail was `since`. */
static const expr *take_back(executor *run, size_t since, const way_out *other, const expr *value)
{
    expr_pool *pool = run->pool;
    if (expr_is(other->reach, false))
        return value;
    const expr *when = other->when;
    if (is_dead(run)) {
        executor_undo(run, since);
        when = expr_boolean(pool, true);
    }
    size_t end = run->trail.count;
    spend(run, end - since);
    run->stamp++;
    vec_each (change, &other->changes) {
        is_new(run, change->address);
        executor_write(run, change->address,
                       term_choose(pool, when, change->value, run->cells[change->address]));
    }
    for (size_t i = since; i < end; i++) {
        cell_term old = run->trail.items[i];
        if (is_new(run, old.address))
            executor_write(run, old.address,
                           term_choose(pool, when, old.value, run->cells[old.address]));
    }
    run->reach = term_or(pool, other->reach, run->reach);
    return term_choose(pool, when, other->value, value);
}

/* ---- Code ---- */

static const expr *run_node(executor *run, const code *node);

/* It changes whenever a run faults or returns. If none has, all that came in go on. */
static size_t departures(const executor *run)
{
    return run->fault_count + run->ways_out.count;
}

static const expr *run_if(executor *run, const code *node)
{
    const expr *condition = term_truth(run->pool, run_node(run, node->operands[0]));
    if (condition->op == EXPR_CONSTANT)
        return run_node(run, node->operands[condition->number ? 1 : 2]);
    const expr *before = run->reach;
    size_t since = run->trail.count, departed = departures(run);
    run->reach = term_and(run->pool, before, condition);
    way_out then = set_aside(run, since, condition, run_node(run, node->operands[1]));
    executor_undo(run, since);
    run->reach = term_unless(run->pool, before, condition);
    const expr *value = take_back(run, since, &then, run_node(run, node->operands[2]));
    if (departures(run) == departed)
        run->reach = before;
    return value;
}

static const expr *run_while(executor *run, const code *node)
{
    const expr *before = run->reach, *zero = expr_scalar(run->pool, 0);
    size_t since = run->trail.count, departed = departures(run);
    VEC(way_out) exits = {0};
    for (;;) {
        const expr *ends = term_is(run->pool, run_node(run, node->operands[0]), 0);
        if (is_dead(run) || expr_is(ends, true))
            break;
        if (!expr_is(ends, false)) {
            way_out left = set_aside(run, since, ends, zero);
            left.reach = term_and(run->pool, run->reach, ends);
            vec_push(run->arena, &exits, left);
            run->reach = term_unless(run->pool, run->reach, ends);
        }
        if (exits.count > MOST_OPEN_ROUNDS)
            fault_if(run, expr_boolean(run->pool, true), &TOO_MANY_ROUNDS);
        run_node(run, node->operands[1]);
    }
    while (exits.count)
        take_back(run, since, &vec_pop(&exits), zero);
    if (departures(run) == departed)
        run->reach = before;
    return zero;
}

const expr *execute(executor *run, const code *ran)
{
    const expr *before = run->reach;
    size_t outer = run->routine_trail, first = run->ways_out.count, faults = run->fault_count;
    size_t since = run->routine_trail = run->trail.count;
    const expr *value = run_node(run, ran);
    while (run->ways_out.count > first)
        value = take_back(run, since, &vec_pop(&run->ways_out), value);
    run->routine_trail = outer;
    if (run->fault_count == faults)
        run->reach = before;
    return value;
}

static const expr *run_call(executor *run, const code *node)
{
    const routine *called = node->routine;
    const expr **values = arena_array(run->arena, const expr *, called->parameter_count);
    for (uint32_t i = 0; i < called->parameter_count; i++)
        values[i] = run_node(run, node->arguments[i]);
    for (uint32_t i = 0; i < called->parameter_count; i++)
        executor_write(run, called->first_parameter + i, values[i]);
    return execute(run, called->body);
}

static const expr *run_block(executor *run, const code *node, const expr *const *operands)
{
    term_cases first = places(run, node->operands[0], operands[0], node->number);
    term_cases second = places(run, node->operands[1], operands[1], node->number);
    const expr **values = arena_array(run->arena, const expr *, node->number);
    for (uint32_t i = 0; i < node->number; i++)
        values[i] = load(run, &second, i);
    const expr *zero = expr_scalar(run->pool, 0);
    const expr *result = expr_scalar(run->pool, node->op == CODE_SAME);
    for (uint32_t i = 0; i < node->number; i++) {
        if (node->op == CODE_COPY)
            store(run, &first, i, values[i]);
        else
            result = term_choose(run->pool, term_equal(run->pool, load(run, &first, i), values[i]),
                                 result, zero);
    }
    return result;
}

static const expr *run_access(executor *run, const code *node, const expr *const *operands)
{
    term_cases at = {&(term_case){operands[0]->number, NULL}, 1, 1};
    if (operands[0]->op != EXPR_CONSTANT || (uint64_t)at.items->value >= run->program->cells.count)
        at = places(run, node->operands[0], operands[0], 1);
    if (node->op == CODE_LOAD)
        return load(run, &at, 0);
    store(run, &at, 0, operands[1]);
    return operands[1];
}

static const expr *checked(executor *run, const expr *value, interval allowed,
                           const code_fault *fault)
{
    fault_if(run, expr_not(run->pool, term_within(run->pool, value, allowed)), fault);
    return term_narrow(run->pool, value, allowed);
}

static const expr *run_binary(executor *run, const code *node, const expr *left, const expr *right)
{
    const code_fault *overflow = node->fault;
    if (node->op == CODE_DIVIDE || node->op == CODE_REMAINDER) {
        fault_if(run, term_is(run->pool, right, 0), node->fault);
        overflow = node->fault ? code_overflow(node) : NULL;
    } else if (node->op == CODE_SHIFT_LEFT || node->op == CODE_SHIFT_RIGHT) {
        right = checked(run, right, (interval){0, 31}, node->fault);
    }
    const expr *value = term_apply(run->pool, node->op, left, right);
    if (expr_overflows(value) || value->depth > MOST_TERM_DEPTH)
        run->obstacle = "its arithmetic is too large";
    return checked(run, value, ANY_CELL, overflow);
}

static const expr *run_operator(executor *run, const code *node, const expr *const *operands)
{
    switch (node->op) {
    case CODE_LOAD:
    case CODE_STORE:
        return run_access(run, node, operands);
    case CODE_COPY:
    case CODE_SAME:
        return run_block(run, node, operands);
    case CODE_CHECK:
        return checked(run, operands[0], node->allowed, node->fault);
    case CODE_FAULT:
        fault_if(run, expr_boolean(run->pool, true), node->fault);
        return operands[0];
    case CODE_SEQUENCE:
        return operands[1];
    case CODE_RETURN:
        vec_push(run->arena, &run->ways_out,
                 set_aside(run, run->routine_trail, run->reach, operands[0]));
        run->reach = expr_boolean(run->pool, false);
        return operands[0];
    case CODE_EMIT:
        if (node->number == EMIT_MARK && operands[0]->op != EXPR_CONSTANT)
            run->obstacle = "which assertion it passes depends on the state";
        else if (node->number == EMIT_MARK)
            vec_push(run->arena, &run->met,
                     (encounter){.mark = (uint32_t)operands[0]->number, .when = run->reach});
        return expr_scalar(run->pool, 1);
    default:
        return run_binary(run, node, operands[0], operands[1]);
    }
}

static const expr *run_node(executor *run, const code *node)
{
    spend(run, 1);
    if (is_dead(run) || node->op == CODE_CONSTANT)
        return expr_scalar(run->pool, node->op == CODE_CONSTANT ? node->low : 0);
    if (node->op == CODE_IF)
        return run_if(run, node);
    if (node->op == CODE_WHILE)
        return run_while(run, node);
    if (node->op == CODE_CALL)
        return run_call(run, node);
    const expr *zero = expr_scalar(run->pool, 0), *operands[] = {zero, zero, zero};
    for (int i = 0; i < 3 && node->operands[i]; i++)
        operands[i] = run_node(run, node->operands[i]);
    return is_dead(run)
               ? zero
               : term_narrow(run->pool, run_operator(run, node, operands), code_bounds(node));
}
