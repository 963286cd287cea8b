/* Where expressions fault, and what rules demand. */
#include "circuit/blast_parts.h"

/* ---- Faults ---- */

static literal compute_fault(blaster *blaster, const expr *value)
{
    aig *graph = blaster->graph;
    literal faults[3] = {0};
    for (int i = 0; i < 3 && value->operands[i]; i++)
        faults[i] = blast_fault(blaster, value->operands[i]);
    if (value->op == EXPR_IF) {
        literal condition = blast_condition(blaster, value->operands[0]);
        return aig_or(graph, faults[0], aig_ite(graph, condition, faults[1], faults[2]));
    }
    literal fault = value->op == EXPR_FAULT ? LITERAL_TRUE : aig_or(graph, faults[0], faults[1]);
    if (value->type.kind != TYPE_BOOLEAN || (value->op != EXPR_AND && value->op != EXPR_OR))
        return fault;
    for (int i = 0; i < 2; i++) {
        literal leaves_open = blast_condition(blaster, value->operands[i]) ^ (value->op == EXPR_OR);
        fault = aig_and(graph, fault, aig_or(graph, faults[i], leaves_open));
    }
    return fault;
}

literal blast_fault(blaster *blaster, const expr *value)
{
    if (!value->may_fault)
        return LITERAL_FALSE;
    const map_value *known = map_find(&blaster->faults, value->id);
    if (known)
        return (literal)known->number;
    literal fault = compute_fault(blaster, value);
    map_insert(blaster->arena, &blaster->faults, value->id)->number = fault;
    return fault;
}

static bool range_is_inside(type range, const domain *of)
{
    uint64_t first, last;
    return domain_code(of, range.low, &first) && domain_code(of, range.high, &last) &&
           last - first == (uint64_t)(range.high - range.low);
}

/* Where `choices` offers a value outside the domain. */
static literal escapes(blaster *blaster, const expr *choices, const domain *of)
{
    choices = without_faulty_arms(choices);
    if (surely_inside(choices->type, of))
        return LITERAL_FALSE;
    if (choices->op == EXPR_RANGE)
        return !range_is_inside(choices->type, of);
    if (choices->op != EXPR_IF && choices->op != EXPR_UNION)
        return aig_not(blast_code(blaster, choices, of).inside);

    uint64_t key = pair_key(choices->id, of->id);
    const map_value *known = map_find(&blaster->escapes, key);
    if (known)
        return (literal)known->number;
    bool is_if = choices->op == EXPR_IF;
    literal first = escapes(blaster, choices->operands[is_if], of);
    literal second = escapes(blaster, choices->operands[is_if + 1], of);
    literal escape =
        is_if && first != second
            ? aig_ite(blaster->graph, blast_condition(blaster, choices->operands[0]), first, second)
            : aig_or(blaster->graph, first, second);
    map_insert(blaster->arena, &blaster->escapes, key)->number = escape;
    return escape;
}

/* ---- Rules ---- */

literal blast_in_domain(blaster *blaster, uint32_t variable)
{
    const domain *of = variable_at(blaster, variable)->domain;
    if (of->type.kind != TYPE_SCALAR)
        return LITERAL_TRUE;
    numeral code = blast_variable(blaster, variable, false);
    return numeral_less(blaster->graph, code, numeral_constant(blaster->graph, (int64_t)of->size));
}

literal blast_constraint(blaster *blaster, const expr *condition)
{
    literal holds = blast_condition(blaster, condition);
    if (blaster->mode != FAULTS_POSSIBLE)
        return holds;
    return aig_or(blaster->graph, holds, blast_fault(blaster, condition));
}

literal blast_assignment_fault(blaster *blaster, uint32_t variable, phase when)
{
    const expr *choices = variable_at(blaster, variable)->assigned[when].value;
    literal fault = blast_fault(blaster, choices);
    return aig_or(blaster->graph, fault,
                  escapes(blaster, choices, variable_at(blaster, variable)->domain));
}

literal blast_assignment(blaster *blaster, uint32_t variable, phase when)
{
    const expr *choices = variable_at(blaster, variable)->assigned[when].value;
    numeral code = blast_variable(blaster, variable, when == PHASE_STEP);
    literal holds = choices->type.is_set ? blast_offers(blaster, variable, when, code)
                                         : numeral_equal(blaster->graph, code,
                                                         blast_choice(blaster, variable, when));
    if (blaster->mode != FAULTS_POSSIBLE)
        return holds;
    return aig_or(blaster->graph, holds, blast_assignment_fault(blaster, variable, when));
}

numeral blast_choice(blaster *blaster, uint32_t variable, phase when)
{
    const expr *choices = variable_at(blaster, variable)->assigned[when].value;
    return blast_code(blaster, choices, variable_at(blaster, variable)->domain).code;
}
