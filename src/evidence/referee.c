#include "evidence/referee.h"

referee *referee_new(arena *arena, const circuit *circuit)
{
    referee *made = arena_new(arena, referee);
    made->arena = arena;
    made->circuit = circuit;
    made->evaluator = evaluator_new(arena, circuit->exprs, circuit->offsets.items);
    made->assignments = arena_array(arena, ruling, circuit->variables.count);
    return made;
}

bool referee_reads_step(referee *referee, const expr *value)
{
    if (!value || !value->reads_variables || value->reads_next)
        return value && value->reads_next;
    if (value->op == EXPR_VARIABLE)
        return referee->circuit->variables.items[value->number].is_input;
    const map_value *known = map_find(&referee->step_readers, value->id);
    if (known)
        return known->number;
    bool reads = false;
    for (int i = 0; i < 3 && !reads; i++)
        reads = referee_reads_step(referee, value->operands[i]);
    map_insert(referee->arena, &referee->step_readers, value->id)->number = reads;
    return reads;
}

static bool is_in_domain(const domain *of, const uint64_t *slots)
{
    uint64_t code;
    if (of->type.kind != TYPE_WORD)
        return domain_code(of, (int64_t)slots[0], &code);
    return of->type.width % 64 == 0 || slots[type_slots(of->type) - 1] >> of->type.width % 64 == 0;
}

static ruling rule_on_domains(const circuit *circuit, const uint64_t *from, const uint64_t *to)
{
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        const variable *checked = &circuit->variables.items[i];
        const uint64_t *valuation = checked->is_input ? from : to;
        if (valuation && !is_in_domain(checked->domain, valuation + circuit->offsets.items[i]))
            return (ruling){.kind = RULING_ILLEGAL, .rule.place = checked->place, .variable = i};
    }
    return (ruling){.kind = RULING_LEGAL};
}

/* Keeps the first of the gravest rulings. */
static void weigh(ruling *gravest, const ruling *latest)
{
    if (latest->kind > gravest->kind)
        *gravest = *latest;
}

static void rule_on_assignment(referee *referee, phase when, uint32_t index, const uint64_t *to)
{
    const variable *assigned = &referee->circuit->variables.items[index];
    const expr *choices = assigned->assigned[when].value;
    ruling *made = &referee->assignments[index];
    *made = (ruling){.rule = assigned->assigned[when], .phase = when, .variable = index};
    evaluation member = evaluate_membership(referee->evaluator,
                                            to + referee->circuit->offsets.items[index], choices);
    if (member.fault) {
        made->kind = RULING_FAULT;
        made->site = *member.fault;
    } else if (evaluate_leaves_domain(referee->evaluator, choices, assigned->domain,
                                      &made->outsider)) {
        made->kind = RULING_FAULT;
    } else if (!member.slots[0]) {
        made->kind = RULING_ILLEGAL;
    }
}

static void rule_on_condition(referee *referee, phase when, rule condition, bool must_hold,
                              ruling *gravest)
{
    evaluation value = evaluate(referee->evaluator, condition.value);
    if (!value.fault && (value.slots[0] || !must_hold))
        return;
    ruling made = {.rule = condition, .phase = when, .variable = NO_VARIABLE};
    made.kind = value.fault ? RULING_FAULT : RULING_ILLEGAL;
    if (value.fault)
        made.site = *value.fault;
    weigh(gravest, &made);
}

/* A fairness constraint forbids no step, but it can fault. */
static void rule_on_fairness(referee *referee, phase when, ruling *gravest)
{
    vec_each (fair, &referee->circuit->fairness) {
        const expr *parts[] = {fair->premise, fair->response};
        for (int i = 0; i < 2; i++)
            if (parts[i] && parts[i]->may_fault &&
                when == (referee_reads_step(referee, parts[i]) ? PHASE_STEP : PHASE_INVARIANT))
                rule_on_condition(referee, when, (rule){parts[i], fair->place}, false, gravest);
    }
}

static void rule_on_phase(referee *referee, phase when, const uint64_t *to, const bool *minded,
                          ruling *gravest)
{
    const circuit *circuit = referee->circuit;
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        if (!circuit->variables.items[i].assigned[when].value || (minded && !minded[i]))
            continue;
        rule_on_assignment(referee, when, i, to);
        weigh(gravest, &referee->assignments[i]);
    }
    vec_each (constraint, &circuit->constraints[when])
        rule_on_condition(referee, when, *constraint, true, gravest);
    rule_on_fairness(referee, when, gravest);
}

/* A variable whose assignment faults takes any value, which can make its readers fault in turn.
 * Returns the earliest such assignment that `read` depends on, or NULL. */
static const ruling *find_cause(const referee *referee, const expr *read, phase when,
                                arena *scratch, map *seen)
{
    if (!read || !read->reads_variables ||
        map_insert(scratch, seen, pair_key(read->id, when))->number++)
        return NULL;
    if (read->op == (when == PHASE_STEP ? EXPR_NEXT : EXPR_VARIABLE)) {
        const ruling *fared = &referee->assignments[read->number];
        const ruling *cause = find_cause(referee, fared->rule.value, fared->phase, scratch, seen);
        return !cause && fared->kind == RULING_FAULT ? fared : cause;
    }
    const ruling *cause = NULL;
    for (int i = 0; i < 3 && !cause; i++)
        cause = find_cause(referee, read->operands[i], when, scratch, seen);
    return cause;
}

static ruling first_cause(const referee *referee, ruling fault)
{
    arena *scratch = arena_open_scratch(arena_budget(referee->arena));
    const ruling *cause = find_cause(referee, fault.rule.value, fault.phase, scratch, &(map){0});
    arena_close(scratch);
    return cause ? *cause : fault;
}

ruling referee_rule(referee *referee, const uint64_t *from, const uint64_t *to)
{
    ruling gravest = rule_on_domains(referee->circuit, from, to);
    if (gravest.kind != RULING_LEGAL)
        return gravest;
    for (size_t i = 0; i < referee->circuit->variables.count; i++) {
        referee->assignments[i].kind = RULING_LEGAL;
        referee->assignments[i].rule.value = NULL;
    }
    budget_spend(arena_budget(referee->arena), referee->circuit->variables.count + 1);
    if (from) {
        evaluator_visit(referee->evaluator, from, to);
        rule_on_phase(referee, PHASE_STEP, to, NULL, &gravest);
    }
    evaluator_visit(referee->evaluator, to, NULL);
    if (!from)
        rule_on_phase(referee, PHASE_INITIAL, to, NULL, &gravest);
    rule_on_phase(referee, PHASE_INVARIANT, to, NULL, &gravest);
    return gravest.kind == RULING_FAULT ? first_cause(referee, gravest) : gravest;
}

ruling referee_rule_partly(referee *referee, const uint64_t *from, const uint64_t *to,
                           const bool *minded)
{
    ruling gravest = rule_on_domains(referee->circuit, from, to);
    if (gravest.kind != RULING_LEGAL)
        return gravest;
    evaluator_visit(referee->evaluator, from, to);
    rule_on_phase(referee, PHASE_STEP, to, minded, &gravest);
    return gravest;
}
