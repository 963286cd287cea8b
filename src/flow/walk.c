#include "flow/walk.h"

#include <stdlib.h>

/* The ways out of the routine being walked. */
typedef struct frame {
    facts after;
    interval result;
} frame;

typedef struct {
    interval values;
    cell origin; /* the cell that holds this very value, or NO_ADDRESS */
} estimate;

static estimate evaluate(walker *walk, const code *node, bool is_used);
static void decide(walker *walk, const code *node, facts *if_false);

static estimate one_of(interval values)
{
    return (estimate){values, NO_ADDRESS};
}

static interval values_of(walker *walk, const code *node)
{
    return evaluate(walk, node, true).values;
}

/* When effects are sought, half of the fuel is kept for the code that has some. */
static bool can_afford(const walker *walk, const code *node)
{
    return walk->fuel > (walk->listener.emit && !node->emits ? walk->allowance / 2 : 0);
}

/* ---- Memory ---- */

/* The cells of a block that starts at one of these addresses. A run ends at any outside memory. */
static interval cells_from(const walker *walk, interval starts, uint32_t count)
{
    if (interval_is_empty(starts) || count == 0)
        return NO_CELL;
    return interval_meet(interval_clipped(starts.low, (int64_t)starts.high + count - 1),
                         interval_clipped(0, (int64_t)walk->program->cells.count - 1));
}

static interval held(const walker *walk, const facts *known, cell address)
{
    const fact *found = facts_find(known, address);
    return interval_meet(walk->always[address], found ? found->values : ANY_CELL);
}

static void learn(const walker *walk, facts *known, cell address, interval values, bool is_written)
{
    bool is_scratch = walk->program->cells.items[address].kind == CELL_SCRATCH;
    facts_learn(known, (fact){address, values, is_written, is_scratch});
}

static bool is_written(const facts *known, cell address)
{
    const fact *found = facts_find(known, address);
    return found && found->is_written;
}

static bool is_stale(const facts *known, interval addresses)
{
    cell address = addresses.low;
    while (address <= addresses.high && is_written(known, address))
        address++;
    return address <= addresses.high;
}

static interval read_cells(walker *walk, interval addresses)
{
    if (interval_is_empty(addresses))
        return NO_CELL;
    if (walk->listener.read)
        walk->listener.read(walk, addresses, is_stale(&walk->now, addresses), walk->consumer);
    if (interval_is_single(addresses))
        return held(walk, &walk->now, addresses.low);
    if (addresses.high - addresses.low >= MOST_CELLS_SCANNED)
        return ANY_CELL;
    walk->fuel -= (addresses.high - addresses.low) / 8;
    interval values = NO_CELL;
    for (cell address = addresses.low; address <= addresses.high; address++)
        values = interval_hull(values, walk->always[address]);
    return values;
}

static void write_cells(walker *walk, interval addresses, interval values)
{
    if (interval_is_empty(addresses) || interval_is_empty(values) || !walk->now.is_reached)
        return;
    if (walk->listener.write)
        walk->listener.write(walk, addresses, values);
    if (interval_is_single(addresses))
        learn(walk, &walk->now, addresses.low, values, true);
    else
        facts_blur(&walk->now, addresses, values);
}

static estimate load(walker *walk, const code *node)
{
    interval addresses = cells_from(walk, values_of(walk, node->operands[0]), 1);
    interval values = read_cells(walk, addresses);
    if (interval_is_single(addresses))
        return (estimate){values, addresses.low};
    return one_of(interval_meet(values, code_bounds(node)));
}

static estimate store(walker *walk, const code *node, bool is_used)
{
    interval addresses = cells_from(walk, values_of(walk, node->operands[0]), 1);
    if (!is_used && interval_is_single(addresses) && code_is_pure(node->operands[1]))
        walk->consumer = addresses.low;
    interval values = values_of(walk, node->operands[1]);
    walk->consumer = NO_ADDRESS;
    write_cells(walk, addresses, values);
    return (estimate){values, interval_is_single(addresses) ? addresses.low : NO_ADDRESS};
}

static estimate copy_or_compare(walker *walk, const code *node)
{
    interval first = values_of(walk, node->operands[0]);
    interval second = values_of(walk, node->operands[1]);
    interval to = cells_from(walk, first, node->number);
    interval from = cells_from(walk, second, node->number);
    if (node->op == CODE_SAME) {
        read_cells(walk, to);
        read_cells(walk, from);
    } else if (interval_is_single(first) && interval_is_single(second) &&
               node->number <= MOST_CELLS_SCANNED && interval_is_empty(interval_meet(to, from))) {
        walk->fuel -= node->number;
        for (int64_t i = 0; i < node->number; i++) {
            interval target = interval_meet(to, interval_clipped(first.low + i, first.low + i));
            interval source = interval_meet(from, interval_clipped(second.low + i, second.low + i));
            walk->consumer = interval_is_empty(target) ? NO_ADDRESS : target.low;
            write_cells(walk, target, read_cells(walk, source));
        }
        walk->consumer = NO_ADDRESS;
    } else {
        write_cells(walk, to, read_cells(walk, from));
    }
    return one_of(code_bounds(node));
}

/* ---- Conditions ---- */

/* Keeps the runs in which a value lies in `allowed`. */
static void restrict_to(const walker *walk, facts *known, estimate value, interval allowed)
{
    interval left = interval_meet(value.values, allowed);
    if (interval_is_empty(left))
        known->is_reached = false;
    else if (value.origin != NO_ADDRESS && !interval_covers(allowed, value.values))
        learn(walk, known, value.origin, left, is_written(known, value.origin));
}

/* The values that may differ from one of `other`. */
static interval apart_from(interval values, interval other)
{
    if (!interval_is_single(other))
        return values;
    return interval_clipped((int64_t)values.low + (values.low == other.low),
                            (int64_t)values.high - (values.high == other.low));
}

static void assume(const walker *walk, facts *known, code_op op, estimate left, estimate right)
{
    interval for_left = right.values, for_right = left.values;
    if (op == CODE_UNEQUAL) {
        for_left = apart_from(left.values, right.values);
        for_right = apart_from(right.values, left.values);
    } else if (op != CODE_EQUAL) {
        int64_t gap = op == CODE_LESS;
        for_left = interval_clipped(INT32_MIN, right.values.high - gap);
        for_right = interval_clipped(left.values.low + gap, INT32_MAX);
    }
    restrict_to(walk, known, left, for_left);
    restrict_to(walk, known, right, for_right);
}

static void note_comparison(walker *walk, estimate value, estimate with)
{
    if (walk->listener.compare && value.origin != NO_ADDRESS && interval_is_single(with.values))
        walk->listener.compare(walk, value.origin, with.values.low);
}

static void split(walker *walk, code_op op, estimate left, estimate right, facts *if_false)
{
    facts_copy(if_false, &walk->now);
    if (!walk->now.is_reached)
        return;
    note_comparison(walk, left, right);
    note_comparison(walk, right, left);
    assume(walk, &walk->now, op, left, right);
    if (op == CODE_EQUAL || op == CODE_UNEQUAL)
        assume(walk, if_false, op == CODE_EQUAL ? CODE_UNEQUAL : CODE_EQUAL, left, right);
    else
        assume(walk, if_false, op == CODE_LESS ? CODE_AT_MOST : CODE_LESS, right, left);
}

static void exchange(facts *first, facts *second)
{
    facts spare;
    facts_copy(&spare, first);
    facts_copy(first, second);
    facts_copy(second, &spare);
}

/* Where paths meet again, a run is sure to come if it came to their start and cannot have left. */
static void rejoin(walker *walk, bool was_certain, const code *node)
{
    walk->is_certain |= was_certain && !node->returns;
}

static void decide_choice(walker *walk, const code *node, facts *if_false)
{
    facts other;
    decide(walk, node->operands[0], &other);
    bool was_certain = walk->is_certain;
    walk->is_certain &= !walk->now.is_reached || !other.is_reached;
    decide(walk, node->operands[1], if_false);
    exchange(&walk->now, &other);
    facts also_false;
    decide(walk, node->operands[2], &also_false);
    facts_join(&walk->now, &other);
    facts_join(if_false, &also_false);
    rejoin(walk, was_certain, node);
}

/* Goes on with the runs in which `node` is true, and leaves the others in `if_false`. */
static void decide(walker *walk, const code *node, facts *if_false)
{
    const code *const *parts = node->operands;
    bool is_equality = node->op == CODE_EQUAL || node->op == CODE_UNEQUAL;
    if (!walk->now.is_reached) {
        facts_clear(if_false, false);
    } else if (node->op == CODE_IF) {
        decide_choice(walk, node, if_false);
    } else if (node->op == CODE_SEQUENCE) {
        evaluate(walk, parts[0], false);
        decide(walk, parts[1], if_false);
    } else if (is_equality && code_is_constant(parts[1]) && parts[1]->low == 0) {
        decide(walk, parts[0], if_false);
        if (node->op == CODE_EQUAL)
            exchange(&walk->now, if_false);
    } else if (node->op >= CODE_EQUAL && node->op <= CODE_AT_MOST) {
        estimate left = evaluate(walk, parts[0], true);
        if (parts[1]->writes)
            left.origin = NO_ADDRESS;
        split(walk, node->op, left, evaluate(walk, parts[1], true), if_false);
    } else {
        split(walk, CODE_UNEQUAL, evaluate(walk, node, true), one_of(interval_of(0)), if_false);
    }
}

/* ---- Control ---- */

static estimate choose(walker *walk, const code *node, bool is_used)
{
    facts other;
    decide(walk, node->operands[0], &other);
    bool was_certain = walk->is_certain;
    walk->is_certain &= !walk->now.is_reached || !other.is_reached;
    interval values = evaluate(walk, node->operands[1], is_used).values;
    exchange(&walk->now, &other);
    values = interval_hull(values, evaluate(walk, node->operands[2], is_used).values);
    facts_join(&walk->now, &other);
    rejoin(walk, was_certain, node);
    return one_of(values);
}

/* Unrolls a loop for as long as it is sure to go on, and then looks for an invariant. */
static estimate repeat(walker *walk, const code *node)
{
    facts after, leaving, start;
    facts_clear(&after, false);
    bool was_certain = walk->is_certain, is_last_round = false;
    while (walk->now.is_reached && !is_last_round) {
        is_last_round = !can_afford(walk, node);
        if (is_last_round) {
            walk->is_certain = false;
            if (node->writes)
                facts_blur(&walk->now, ANY_CELL, ANY_CELL);
        }
        facts_copy(&start, &walk->now);
        decide(walk, node->operands[0], &leaving);
        facts_join(&after, &leaving);
        walk->is_certain &= !after.is_reached;
        evaluate(walk, node->operands[1], false);
        if (after.is_reached) {
            is_last_round |= !facts_widen(&start, &walk->now);
            facts_copy(&walk->now, &start);
        }
    }
    facts_copy(&walk->now, &after);
    rejoin(walk, was_certain, node);
    return one_of(interval_of(0));
}

static void leave(walker *walk, interval result)
{
    walk->frame->result = interval_hull(walk->frame->result, result);
    facts_join(&walk->frame->after, &walk->now);
    walk->now.is_reached = false;
}

static interval run_body(walker *walk, const code *body, bool is_used)
{
    frame own, *outer = walk->frame;
    facts_clear(&own.after, false);
    own.result = NO_CELL;
    bool was_certain = walk->is_certain;
    walk->frame = &own;
    leave(walk, evaluate(walk, body, is_used).values);
    walk->frame = outer;
    walk->is_certain = was_certain;
    facts_copy(&walk->now, &own.after);
    return own.result;
}

/* The results of a routine, whoever calls it. */
static interval summarise(walker *walk, const routine *called)
{
    if (walk->listener.emit && !called->body->emits)
        return called->result;
    const map_value *known = map_find(&walk->summaries, (uintptr_t)called);
    if (known)
        return *(const interval *)known->constant;
    facts before;
    facts_copy(&before, &walk->now);
    facts_clear(&walk->now, true);
    bool was_summarising = walk->is_summarising, was_certain = walk->is_certain;
    cell consumer = walk->consumer;
    walk->is_summarising = true;
    walk->is_certain = false;
    walk->consumer = NO_ADDRESS;
    interval result = run_body(walk, called->body, true);
    walk->is_summarising = was_summarising;
    walk->is_certain = was_certain;
    walk->consumer = consumer;
    facts_copy(&walk->now, &before);
    map_insert(walk->scratch, &walk->summaries, (uintptr_t)called)->constant =
        arena_copy(walk->scratch, &result, sizeof result);
    return result;
}

/* Runs the arguments from `first` on, and then stores them. */
static void pass_arguments(walker *walk, const code *call, uint32_t first)
{
    if (first == call->routine->parameter_count)
        return;
    interval values = values_of(walk, call->arguments[first]);
    pass_arguments(walk, call, first + 1);
    write_cells(walk, interval_of((cell)(call->routine->first_parameter + first)), values);
}

static estimate call(walker *walk, const code *node, bool is_used)
{
    const code *body = node->routine->body;
    pass_arguments(walk, node, 0);
    if (!walk->now.is_reached || can_afford(walk, body))
        return one_of(run_body(walk, body, is_used));
    if (body->writes)
        facts_blur(&walk->now, ANY_CELL, ANY_CELL);
    return one_of(summarise(walk, node->routine));
}

/* The values `offset + k * step`, for any integer k. */
typedef struct {
    int64_t offset, step;
} progression;

static progression progression_of(const code *node)
{
    const code *const *parts = node->operands;
    if (code_is_constant(node))
        return (progression){node->low, 0};
    if (node->op == CODE_CHECK)
        return progression_of(parts[0]);
    if (node->op < CODE_ADD || node->op > CODE_MULTIPLY ||
        !(code_is_constant(parts[0]) || code_is_constant(parts[1])) ||
        interval_apply(node->op, code_bounds(parts[0]), code_bounds(parts[1])).may_fault)
        return (progression){0, 1};
    progression left = progression_of(parts[0]), right = progression_of(parts[1]);
    progression made = {left.offset + (node->op == CODE_ADD ? right.offset : -right.offset),
                        left.step + right.step};
    if (node->op == CODE_MULTIPLY)
        made = (progression){left.offset * right.offset,
                             llabs(left.step * right.offset + right.step * left.offset)};
    return made.step && made.step <= INT32_MAX ? (progression){made.offset % made.step, made.step}
                                               : (progression){0, 1};
}

static void space_last_operand(possible_effect *emitted, const code *operand)
{
    progression all = progression_of(operand);
    interval *values = &emitted->operands[2];
    emitted->spacing = all.step ? (cell)all.step : 1;
    int64_t gap = (all.offset - values->low) % emitted->spacing;
    *values =
        interval_clipped(values->low + (gap < 0 ? gap + emitted->spacing : gap), values->high);
}

static estimate emit(walker *walk, const code *node)
{
    possible_effect emitted = {.kind = node->number};
    for (size_t i = 0; i < 3; i++)
        emitted.operands[i] = values_of(walk, node->operands[i]);
    emitted.is_certain = walk->is_certain;
    if (walk->listener.emit && walk->now.is_reached) {
        space_last_operand(&emitted, node->operands[2]);
        walk->listener.emit(walk, emitted);
    }
    return one_of(interval_of(1));
}

static estimate evaluate_node(walker *walk, const code *node, bool is_used)
{
    const code *const *parts = node->operands;
    switch (node->op) {
    case CODE_CONSTANT:
        return one_of(code_bounds(node));
    case CODE_LOAD:
        return load(walk, node);
    case CODE_STORE:
        return store(walk, node, is_used);
    case CODE_COPY:
    case CODE_SAME:
        return copy_or_compare(walk, node);
    case CODE_CHECK: {
        estimate checked = evaluate(walk, parts[0], true);
        restrict_to(walk, &walk->now, checked, node->allowed);
        return (estimate){interval_meet(checked.values, node->allowed), checked.origin};
    }
    case CODE_FAULT:
        return one_of(NO_CELL);
    case CODE_IF:
        return choose(walk, node, is_used);
    case CODE_SEQUENCE:
        evaluate(walk, parts[0], false);
        return evaluate(walk, parts[1], is_used);
    case CODE_WHILE:
        return repeat(walk, node);
    case CODE_CALL:
        return call(walk, node, is_used);
    case CODE_RETURN:
        leave(walk, values_of(walk, parts[0]));
        return one_of(NO_CELL);
    case CODE_EMIT:
        return emit(walk, node);
    default: {
        interval left = values_of(walk, parts[0]);
        return one_of(interval_apply(node->op, left, values_of(walk, parts[1])).value);
    }
    }
}

/* The values are empty just if no run goes on from here. */
static estimate evaluate(walker *walk, const code *node, bool is_used)
{
    if (!walk->now.is_reached)
        return one_of(NO_CELL);
    walk->fuel--;
    budget_spend(arena_budget(walk->scratch), 1);
    estimate result = evaluate_node(walk, node, is_used);
    walk->now.is_reached &= !interval_is_empty(result.values);
    return walk->now.is_reached ? result : one_of(NO_CELL);
}

static void begin_walk(walker *walk)
{
    walk->fuel = walk->allowance;
    walk->is_certain = true;
    walk->consumer = NO_ADDRESS;
}

interval walk_code(walker *walk, const code *run, bool is_used)
{
    begin_walk(walk);
    return run_body(walk, run, is_used);
}

void walk_guard(walker *walk, const code *guard)
{
    if (guard->returns) {
        walk_code(walk, guard, true);
        return;
    }
    facts if_false;
    begin_walk(walk);
    decide(walk, guard, &if_false);
}
