#include "engine/symbolic/bundles.h"

#include "base/stress.h"
#include "circuit/conditions.h"

enum {
    LEAST_INTERLEAVED_BITS = UNLESS_STRESSED(5, 2),
    MOST_BITS_APART = 10,
    LEAST_CARGO_VARIABLES = UNLESS_STRESSED(8, 2),
    SMALL_CONE_PARTS = 8, /* each of many small cones must not pay for a survey of the whole */
};

typedef struct {
    arena *scratch;
    const circuit *circuit;
    const bool *is_ordered;
    uint32_t *leader; /* by variable: a forest whose trees are the bundles */
    map flows;        /* by expression, a variable whose digits it has */
} bundler;

static bundler bundler_new(arena *scratch, const circuit *circuit, const bool *is_ordered)
{
    bundler made = {scratch, circuit, is_ordered,
                    .leader = arena_array(scratch, uint32_t, circuit->variables.count)};
    for (uint32_t i = 0; i < circuit->variables.count; i++)
        made.leader[i] = i;
    return made;
}

static uint32_t leader_of(bundler *plan, uint32_t variable)
{
    while (plan->leader[variable] != variable)
        variable = plan->leader[variable] = plan->leader[plan->leader[variable]];
    return variable;
}

static uint32_t join(bundler *plan, uint32_t first, uint32_t second)
{
    if (first == NO_VARIABLE || second == NO_VARIABLE)
        return first == NO_VARIABLE ? second : first;
    first = leader_of(plan, first);
    second = leader_of(plan, second);
    return plan->leader[first > second ? first : second] = first > second ? second : first;
}

static atom_vec asked_conditions(const bundler *plan)
{
    atom_vec conditions = {0};
    map seen = {0};
    vec_each (asked, &plan->circuit->properties)
        add_conditions(plan->scratch, asked, &seen, &conditions);
    return conditions;
}

/* ---- Wide variables ---- */

static uint32_t if_wide(const bundler *plan, uint32_t variable)
{
    bool is_wide = plan->circuit->variables.items[variable].domain->bits >= LEAST_INTERLEAVED_BITS;
    return is_wide ? variable : NO_VARIABLE;
}

/* Joins the wide variables whose digits meet in `value`, and returns one whose digits it has. */
static uint32_t trace_flow(bundler *plan, const expr *value)
{
    if (!value || !value->reads_variables)
        return NO_VARIABLE;
    if (value->op == EXPR_VARIABLE || value->op == EXPR_NEXT)
        return if_wide(plan, (uint32_t)value->number);
    const map_value *known = map_find(&plan->flows, value->id);
    if (known)
        return (uint32_t)known->number;

    budget_spend(arena_budget(plan->scratch), 1);
    uint32_t flow = trace_flow(plan, value->operands[0]);
    uint32_t second = trace_flow(plan, value->operands[1]);
    if (value->op == EXPR_IF)
        flow = join(plan, second, trace_flow(plan, value->operands[2]));
    else if (value->op != EXPR_SHIFT_LEFT && value->op != EXPR_SHIFT_RIGHT)
        flow = join(plan, flow, second);
    if (value->type.kind == TYPE_BOOLEAN)
        flow = NO_VARIABLE;
    map_insert(plan->scratch, &plan->flows, value->id)->number = flow;
    return flow;
}

static void trace_flows(bundler *plan)
{
    const circuit *circuit = plan->circuit;
    for (phase when = 0; when < PHASE_COUNT; when++) {
        for (uint32_t i = 0; i < circuit->variables.count; i++)
            join(plan, if_wide(plan, i),
                 trace_flow(plan, circuit->variables.items[i].assigned[when].value));
        vec_each (constraint, &circuit->constraints[when])
            trace_flow(plan, constraint->value);
    }
    atom_vec asked = asked_conditions(plan);
    vec_each (condition, &asked)
        trace_flow(plan, *condition);
}

/* Interleaved, a condition on each of n variables can take 2^n nodes; apart, a value on its way
 * from one to another takes 2^width. So many narrow variables, such as a memory of bytes, stay
 * apart. */
static void disband_crowds(bundler *plan)
{
    size_t variables = plan->circuit->variables.count;
    uint32_t *members = arena_array(plan->scratch, uint32_t, variables);
    uint32_t *widest = arena_array(plan->scratch, uint32_t, variables);
    for (uint32_t i = 0; i < variables; i++) {
        uint32_t leader = plan->leader[i] = leader_of(plan, i);
        uint32_t bits = plan->circuit->variables.items[i].domain->bits;
        members[leader] += plan->is_ordered[i];
        widest[leader] = bits > widest[leader] ? bits : widest[leader];
    }
    for (uint32_t i = 0; i < variables; i++)
        if (widest[plan->leader[i]] <= MOST_BITS_APART &&
            members[plan->leader[i]] > 2 * widest[plan->leader[i]])
            plan->leader[i] = i;
}

/* ---- Cargo ----
 *
 * That is data which come from outside and are only copied, as in a queue. Once the steering bits
 * are known, one digit of all such words says nothing about another. So however narrow they are,
 * each digit gets a lane of its own, as long as there are few ways to steer them. */

typedef struct {
    bundler copies;
    bool *is_tested, *is_written; /* by variable */
    map seen;
    bool is_in_property;
} survey;

static void trace_tests(survey *found, const expr *read);

/* Joins the variables of which `value` may be a copy, and returns one. */
static uint32_t trace_copies(survey *found, const expr *value)
{
    if (!value || !value->reads_variables)
        return NO_VARIABLE;
    if (value->op == EXPR_VARIABLE || value->op == EXPR_NEXT)
        return (uint32_t)value->number;
    if (value->op != EXPR_IF) {
        trace_tests(found, value);
        return NO_VARIABLE;
    }
    bundler *copies = &found->copies;
    const map_value *known = map_find(&copies->flows, value->id);
    if (known)
        return (uint32_t)known->number;
    trace_tests(found, value->operands[0]);
    uint32_t then = trace_copies(found, value->operands[1]);
    uint32_t source = join(copies, then, trace_copies(found, value->operands[2]));
    map_insert(copies->scratch, &copies->flows, value->id)->number = source;
    return source;
}

/* A rule copies to a next value, and a property may compare two copies. */
static bool equates_copies(const survey *found, const expr *read)
{
    const expr *left = read->operands[0], *right = read->operands[1];
    if (read->op != EXPR_EQUAL && (read->op != EXPR_XOR || read->type.kind != TYPE_BOOLEAN))
        return false;
    if (found->is_in_property)
        return left->reads_variables && right->reads_variables;
    return left->op == EXPR_NEXT || right->op == EXPR_NEXT;
}

static void trace_tests(survey *found, const expr *read)
{
    arena *scratch = found->copies.scratch;
    if (!read || !read->reads_variables || map_insert(scratch, &found->seen, read->id)->number++)
        return;
    budget_spend(arena_budget(scratch), 1);
    if (read->op == EXPR_VARIABLE) {
        found->is_tested[read->number] = true;
    } else if (equates_copies(found, read)) {
        for (int i = 0; i < 2; i++)
            if (read->operands[i]->op == EXPR_NEXT)
                found->is_written[read->operands[i]->number] = true;
        uint32_t left = trace_copies(found, read->operands[0]);
        join(&found->copies, left, trace_copies(found, read->operands[1]));
    } else {
        for (int i = 0; i < 3; i++)
            trace_tests(found, read->operands[i]);
    }
}

static void survey_rules(survey *found, const bool *is_ordered)
{
    const circuit *circuit = found->copies.circuit;
    for (phase when = PHASE_INVARIANT; when <= PHASE_STEP; when++) {
        for (uint32_t i = 0; i < circuit->variables.count; i++) {
            const expr *value = circuit->variables.items[i].assigned[when].value;
            if (!value || !(is_ordered[i] || when == PHASE_INVARIANT))
                continue;
            found->is_written[i] = true;
            join(&found->copies, i, trace_copies(found, value));
        }
        vec_each (constraint, &circuit->constraints[when])
            trace_tests(found, constraint->value);
    }
}

typedef struct {
    uint32_t members;
    bool has_source, is_tested;
} shipment;

static bool is_cargo(shipment of, uint32_t steering_bits)
{
    return of.has_source && !of.is_tested && of.members >= LEAST_CARGO_VARIABLES &&
           of.members >= steering_bits;
}

static void bundle_cargo(bundler *plan)
{
    size_t count = plan->circuit->variables.count;
    survey found = {bundler_new(plan->scratch, plan->circuit, plan->is_ordered),
                    .is_tested = arena_array(plan->scratch, bool, count),
                    .is_written = arena_array(plan->scratch, bool, count)};
    survey_rules(&found, plan->is_ordered);
    found.is_in_property = true;
    atom_vec asked = asked_conditions(plan);
    vec_each (condition, &asked)
        trace_tests(&found, *condition);

    shipment *shipments = arena_array(plan->scratch, shipment, count); /* by leader */
    uint32_t steering_bits = 0, lanes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const domain *of = plan->circuit->variables.items[i].domain;
        shipment *own = &shipments[leader_of(&found.copies, i)];
        own->members += plan->is_ordered[i];
        own->has_source |= !found.is_written[i];
        /* That a code lies in its domain is a test too. */
        own->is_tested |= found.is_tested[i] || of->size & (of->size - 1);
        steering_bits += plan->is_ordered[i] && found.is_tested[i] ? of->bits : 0;
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_cargo(shipments[i], steering_bits))
            lanes += plan->circuit->variables.items[i].domain->bits;
    for (uint32_t i = 0; steering_bits && lanes > 1 && i < count; i++)
        if (is_cargo(shipments[leader_of(&found.copies, i)], steering_bits))
            join(plan, i, leader_of(&found.copies, i));
}

uint32_t *find_bundles(arena *arena, const circuit *circuit, const bool *is_ordered)
{
    bundler plan = bundler_new(arena, circuit, is_ordered);
    size_t ordered = 0, wide = 0;
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        ordered += is_ordered[i];
        wide += is_ordered[i] && if_wide(&plan, i) != NO_VARIABLE;
    }
    if (wide > 1) {
        trace_flows(&plan);
        disband_crowds(&plan);
    }
    if (ordered > LEAST_CARGO_VARIABLES && ordered >= circuit->variables.count / SMALL_CONE_PARTS)
        bundle_cargo(&plan);
    for (uint32_t i = 0; i < circuit->variables.count; i++)
        plan.leader[i] = leader_of(&plan, i);
    return plan.leader;
}
