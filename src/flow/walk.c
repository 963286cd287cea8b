#include "flow/walk.h"

#include "base/stress.h"
#include "flow/cells.h"
#include "flow/spacing.h"

enum {
    SHORT_CALL = UNLESS_STRESSED(1 << 8, 4),
    FUEL_FOR_A_ROUTINE = UNLESS_STRESSED(1 << 20, 1 << 7),

    /* Which has no parameters, so that its callers differ little. */
    FUEL_FOR_A_TEST = UNLESS_STRESSED(1 << 14, 1 << 5),
};

/* The ways out of the routine being walked. */
typedef struct frame {
    facts after;
    interval result;
} frame;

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

static estimate load(walker *walk, const code *node)
{
    interval addresses = walk_block(walk, values_of(walk, node->operands[0]), 1);
    interval values = walk_read(walk, addresses);
    if (interval_is_single(addresses))
        return (estimate){values, addresses.low};
    return one_of(interval_meet(values, code_bounds(node)));
}

static estimate store(walker *walk, const code *node, bool is_used)
{
    interval addresses = walk_block(walk, values_of(walk, node->operands[0]), 1);
    if (!is_used && interval_is_single(addresses) && code_is_pure(node->operands[1]))
        walk->consumer = addresses.low;
    interval values = values_of(walk, node->operands[1]);
    walk->consumer = NO_ADDRESS;
    walk_write(walk, addresses, values);
    return (estimate){values, interval_is_single(addresses) ? addresses.low : NO_ADDRESS};
}

static estimate copy_or_compare(walker *walk, const code *node)
{
    interval first = values_of(walk, node->operands[0]);
    interval second = values_of(walk, node->operands[1]);
    interval to = walk_block(walk, first, node->number);
    interval from = walk_block(walk, second, node->number);
    if (node->op == CODE_SAME) {
        walk_read(walk, to);
        walk_read(walk, from);
    } else if (interval_is_single(first) && interval_is_single(second) &&
               node->number <= MOST_CELLS_SCANNED && interval_is_empty(interval_meet(to, from))) {
        walk->fuel -= node->number;
        for (int64_t i = 0; i < node->number; i++) {
            interval target = interval_meet(to, interval_clipped(first.low + i, first.low + i));
            interval source = interval_meet(from, interval_clipped(second.low + i, second.low + i));
            walk->consumer = interval_is_empty(target) ? NO_ADDRESS : target.low;
            walk_write(walk, target, walk_read(walk, source));
        }
        walk->consumer = NO_ADDRESS;
    } else {
        walk_write(walk, to, walk_read(walk, from));
    }
    return one_of(code_bounds(node));
}

/* ---- Conditions ---- */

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
    walk_assume(walk, &walk->now, op, left, right);
    if (op == CODE_EQUAL || op == CODE_UNEQUAL)
        walk_assume(walk, if_false, op == CODE_EQUAL ? CODE_UNEQUAL : CODE_EQUAL, left, right);
    else
        walk_assume(walk, if_false, op == CODE_LESS ? CODE_AT_MOST : CODE_LESS, right, left);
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
    interval result = walk->listener.summarise ? walk->listener.summarise(walk, called)
                                               : run_body(walk, called->body, true);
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
    walk_write(walk, interval_of((cell)(call->routine->first_parameter + first)), values);
}

static uint64_t *fuel_taken(fuel_ledger *kept, const routine *called)
{
    return &map_insert(kept->arena, &kept->by_routine, (uintptr_t)called)->number;
}

static bool has_credit(walker *walk, const routine *called, bool is_used)
{
    bool is_test = !called->parameter_count && (is_used || !called->body->writes);
    return !walk->ledger ||
           *fuel_taken(walk->ledger, called) < (is_test ? FUEL_FOR_A_TEST : FUEL_FOR_A_ROUTINE);
}

static interval follow(walker *walk, const routine *called, bool is_used)
{
    int64_t fuel = walk->fuel;
    interval result = run_body(walk, called->body, is_used);
    /* Short calls cost no more than the code around them. */
    if (walk->ledger && fuel - walk->fuel > SHORT_CALL)
        *fuel_taken(walk->ledger, called) += (uint64_t)(fuel - walk->fuel);
    return result;
}

static estimate call(walker *walk, const code *node, bool is_used)
{
    const code *body = node->routine->body;
    pass_arguments(walk, node, 0);
    if (!walk->now.is_reached ||
        (can_afford(walk, body) && has_credit(walk, node->routine, is_used)))
        return one_of(follow(walk, node->routine, is_used));
    if (body->writes)
        facts_blur(&walk->now, ANY_CELL, ANY_CELL);
    return one_of(summarise(walk, node->routine));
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
        walk_restrict(walk, &walk->now, checked, node->allowed);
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
