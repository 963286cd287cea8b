/* Membership in sets, of which equality is the simplest case. */
#include "circuit/blast_parts.h"

/* A single value to look for: a code of `domain` if there is one, which compares more cheaply. */
typedef struct {
    const domain *domain;
    numeral code;
    blasted value;
    map found; /* by set */
    arena *arena;
} candidate;

static candidate candidate_for(blaster *blaster, const expr *value)
{
    if (!is_variable(value))
        return (candidate){.value = blast_value(blaster, value)};
    const domain *of = domain_of(blaster, value);
    return (candidate){.domain = of, .code = blast_code(blaster, value, of).code};
}

/* The number of the domain's values that are less than `limit`. */
static int64_t values_below(const domain *of, int64_t limit)
{
    uint64_t first = 0, end = of->size;
    while (first < end) {
        uint64_t middle = first + (end - first) / 2;
        if (domain_value(of, middle) < limit)
            first = middle + 1;
        else
            end = middle;
    }
    return (int64_t)first;
}

/* Codes ascend with values. Testing the code itself also keeps out those that mean no value. */
static literal is_in_range(aig *graph, const candidate *sought, type range)
{
    if (!sought->domain)
        return within(graph, sought->value, range.low, range.high);
    return within(graph, (blasted){.number = sought->code}, values_below(sought->domain, range.low),
                  values_below(sought->domain, range.high + 1) - 1);
}

static literal is_among(blaster *blaster, candidate *sought, const expr *set)
{
    aig *graph = blaster->graph;
    set = without_faulty_arms(set);
    if (!set->type.is_set && !sought->domain)
        return same_value(graph, sought->value, blast_value(blaster, set));
    if (!set->type.is_set) {
        coded member = blast_code(blaster, set, sought->domain);
        return aig_and(graph, member.inside, numeral_equal(graph, sought->code, member.code));
    }
    if (set->op == EXPR_RANGE)
        return is_in_range(graph, sought, set->type);

    const map_value *known = map_find(&sought->found, set->id);
    if (known)
        return (literal)known->number;
    bool is_if = set->op == EXPR_IF;
    literal condition = is_if ? blast_condition(blaster, set->operands[0]) : LITERAL_TRUE;
    literal first = is_among(blaster, sought, set->operands[is_if]);
    literal second = is_among(blaster, sought, set->operands[is_if + 1]);
    literal found = is_if ? aig_ite(graph, condition, first, second) : aig_or(graph, first, second);
    map_insert(sought->arena, &sought->found, set->id)->number = found;
    return found;
}

static literal is_member(blaster *blaster, candidate sought, const expr *set)
{
    sought.arena = set->type.is_set ? arena_open_scratch(arena_budget(blaster->arena)) : NULL;
    literal found = is_among(blaster, &sought, set);
    arena_close(sought.arena);
    return found;
}

static literal range_is_subset(blaster *blaster, type range, const expr *superset)
{
    if (superset->op == EXPR_RANGE)
        return superset->type.low <= range.low && range.high <= superset->type.high;
    literal all = LITERAL_TRUE;
    for (int64_t i = range.low; i <= range.high && all != LITERAL_FALSE; i++) {
        candidate sought = {.value = scalar_constant(blaster->graph, i)};
        all = aig_and(blaster->graph, all, is_member(blaster, sought, superset));
    }
    return all;
}

static literal is_subset(blaster *blaster, const expr *subset, const expr *superset, map *seen)
{
    if (!subset->type.is_set)
        return is_member(blaster, candidate_for(blaster, subset), superset);
    if (subset->op == EXPR_RANGE)
        return range_is_subset(blaster, subset->type, superset);

    const map_value *known = map_find(seen, subset->id);
    if (known)
        return (literal)known->number;
    bool is_if = subset->op == EXPR_IF;
    literal condition = is_if ? blast_condition(blaster, subset->operands[0]) : LITERAL_TRUE;
    literal first = is_subset(blaster, subset->operands[is_if], superset, seen);
    literal second = is_subset(blaster, subset->operands[is_if + 1], superset, seen);
    literal all = is_if ? aig_ite(blaster->graph, condition, first, second)
                        : aig_and(blaster->graph, first, second);
    map_insert(blaster->arena, seen, subset->id)->number = all;
    return all;
}

literal blast_subset(blaster *blaster, const expr *subset, const expr *superset)
{
    return is_subset(blaster, subset, superset, &(map){0});
}

literal blast_offers(blaster *blaster, uint32_t variable, phase when, numeral code)
{
    candidate sought = {.domain = variable_at(blaster, variable)->domain, .code = code};
    return is_member(blaster, sought, variable_at(blaster, variable)->assigned[when].value);
}
