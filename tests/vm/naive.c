#include "term.h"

#include <string.h>

#include "expr/code_interval.h"

static bool is_over(const naive_run *run)
{
    return run->fault || run->is_returning;
}

static cell fail_at(naive_run *run, const term *site, cell offender)
{
    run->fault = site->tag;
    run->offender = offender;
    return 0;
}

/* INT64_MAX if there is no result. */
static int64_t calculate(int op, int64_t left, int64_t right)
{
    bool is_shift = right >= 0 && right < 32;
    switch (op) {
    case CODE_ADD:
        return left + right;
    case CODE_SUBTRACT:
        return left - right;
    case CODE_MULTIPLY:
        return left * right;
    case CODE_DIVIDE:
        return right ? left / right : INT64_MAX;
    case CODE_REMAINDER:
        return right ? left % right : INT64_MAX;
    case CODE_SHIFT_LEFT:
        return is_shift ? (cell)((uint64_t)left << right) : INT64_MAX;
    case CODE_SHIFT_RIGHT:
        return is_shift ? left >> right : INT64_MAX;
    case CODE_WRAPPING_ADD:
        return (cell)(uint32_t)(left + right);
    case CODE_WRAPPING_SUBTRACT:
        return (cell)(uint32_t)(left - right);
    case CODE_WRAPPING_MULTIPLY:
        return (cell)(uint32_t)(left * right);
    case CODE_BIT_AND:
        return left & right;
    case CODE_BIT_OR:
        return left | right;
    case CODE_BIT_XOR:
        return left ^ right;
    case CODE_MINIMUM:
        return left < right ? left : right;
    case CODE_MAXIMUM:
        return left > right ? left : right;
    case CODE_EQUAL:
        return left == right;
    case CODE_UNEQUAL:
        return left != right;
    case CODE_LESS:
        return left < right;
    default:
        return left <= right;
    }
}

static cell visit(naive_run *run, const term *node);

static cell run_body(naive_run *run, const term *body)
{
    uint64_t returns = run->returns;
    cell value = visit(run, body);
    if (run->is_returning)
        value = run->returned;
    run->is_returning = false;
    run->returns = returns;
    return value;
}

static void note_writes(naive_run *run, cell first, cell count)
{
    run->writes += (uint64_t)count;
    for (cell i = 0; run->is_written && i < count; i++)
        run->is_written[first + i] = true;
}

static cell call(naive_run *run, const callee *called, const cell values[MOST_PARAMETERS])
{
    cell first = (cell)called->routine.first_parameter;
    note_writes(run, first, (cell)called->routine.parameter_count);
    memcpy(run->memory + first, values, called->routine.parameter_count * sizeof(cell));
    return run_body(run, called->body);
}

static cell apply(naive_run *run, const term *node, const cell values[MOST_PARAMETERS])
{
    cell *memory = run->memory;
    size_t bytes = (size_t)node->number * sizeof(cell);
    switch (node->op) {
    case CODE_CONSTANT:
        return node->number;
    case CODE_LOAD:
        return memory[values[0]];
    case CODE_STORE:
        note_writes(run, values[0], 1);
        return memory[values[0]] = values[1];
    case CODE_COPY:
        note_writes(run, values[0], node->number);
        memmove(memory + values[0], memory + values[1], bytes);
        return 0;
    case CODE_SAME:
        return memcmp(memory + values[0], memory + values[1], bytes) == 0;
    case CODE_CHECK:
        if (values[0] < node->allowed.low || values[0] > node->allowed.high)
            return fail_at(run, node, values[0]);
        return values[0];
    case CODE_FAULT:
        return fail_at(run, node, 0);
    case CODE_SEQUENCE:
        return values[1];
    case CODE_CALL:
        return call(run, node->callee, values);
    case CODE_RETURN:
        run->is_returning = true;
        run->returns++;
        return run->returned = values[0];
    case CODE_EMIT:
        vec_push(run->arena, &run->effects,
                 (effect){(uint32_t)node->number, {values[0], values[1], values[2]}});
        return 1;
    case TERM_NOT:
        return !values[0];
    default: {
        int64_t result = calculate(node->op, values[0], values[1]);
        return result == (cell)result ? (cell)result : fail_at(run, node, 0);
    }
    }
}

static cell step(naive_run *run, const term *node)
{
    const term *const *parts = node->parts;
    switch (node->op) {
    case CODE_IF:
        return visit(run, parts[visit(run, parts[0]) ? 1 : 2]);
    case TERM_AND:
        return visit(run, parts[0]) && visit(run, parts[1]);
    case TERM_OR:
        return visit(run, parts[0]) || visit(run, parts[1]);
    case CODE_WHILE:
        while (visit(run, parts[0]))
            visit(run, parts[1]);
        return 0;
    default: {
        cell values[MOST_PARAMETERS] = {0};
        for (size_t i = 0; i < MOST_PARAMETERS && parts[i]; i++)
            values[i] = visit(run, parts[i]);
        return is_over(run) ? 0 : apply(run, node, values);
    }
    }
}

static cell visit(naive_run *run, const term *node)
{
    if (is_over(run))
        return 0;
    naive_run before = *run;
    cell value = step(run, node);
    const code *built = node->built;
    assert_true(built->writes || run->writes == before.writes);
    assert_true(built->emits || run->effects.count == before.effects.count);
    assert_true(built->returns || run->returns == before.returns);
    assert_true(built->may_fault || !run->fault);
    if (is_over(run))
        return 0;
    assert_false(built->is_dead_end);
    assert_true(built->low <= value && value <= built->high);
    return value;
}

cell naive_evaluate(naive_run *run, const term *evaluated)
{
    run->fault = 0;
    return run_body(run, evaluated);
}

static bool is_covered(const possible_effect *claim, const effect *emitted)
{
    for (size_t i = 0; i < 3; i++)
        if (!interval_has(claim->operands[i], emitted->operands[i]))
            return false;
    return claim->kind == emitted->kind &&
           ((int64_t)emitted->operands[2] - claim->operands[2].low) % claim->spacing == 0;
}

void expect_foreseen(const naive_run *run, possible_effect_vec claims)
{
    vec_each (emitted, &run->effects) {
        bool is_foreseen = false;
        vec_each (claim, &claims)
            is_foreseen |= is_covered(claim, emitted);
        assert_true(is_foreseen);
    }
    vec_each (claim, &claims) {
        bool is_met = run->fault || !claim->is_certain;
        vec_each (emitted, &run->effects)
            is_met |= is_covered(claim, emitted);
        assert_true(is_met);
    }
}
