/* What the files of the blaster share. */
#pragma once

#include <assert.h>

#include "circuit/blast.h"

/* A symbol has the number of its name. A boolean is one digit. */
typedef struct {
    numeral number;
    literal is_symbol;
} blasted;

/* A value as a code of some domain, which means nothing unless the value is `inside` it. */
typedef struct {
    numeral code;
    literal inside;
} coded;

blasted blast_value(blaster *blaster, const expr *value);

/* Of a set, this is the code of one member. */
coded blast_code(blaster *blaster, const expr *value, const domain *of);

/* Either may be a single value. */
literal blast_subset(blaster *blaster, const expr *subset, const expr *superset);

static inline const variable *variable_at(const blaster *blaster, uint32_t index)
{
    return &blaster->circuit->variables.items[index];
}

static inline bool is_variable(const expr *value)
{
    return value->op == EXPR_VARIABLE || value->op == EXPR_NEXT;
}

static inline const domain *domain_of(const blaster *blaster, const expr *read)
{
    return variable_at(blaster, (uint32_t)read->number)->domain;
}

/* Where a branch faults the value does not matter, so the other branch serves everywhere. */
static inline const expr *without_faulty_arms(const expr *value)
{
    assert(value);
    while (value->op == EXPR_IF) {
        if (value->operands[2]->op == EXPR_FAULT)
            value = value->operands[1];
        else if (value->operands[1]->op == EXPR_FAULT)
            value = value->operands[2];
        else
            break;
    }
    return value;
}

static inline blasted scalar_constant(aig *graph, int64_t value)
{
    bool is_symbol = value >= FIRST_SYMBOL;
    return (blasted){numeral_constant(graph, is_symbol ? value - FIRST_SYMBOL : value), is_symbol};
}

static inline literal same_value(aig *graph, blasted left, blasted right)
{
    literal same_kind = aig_iff(graph, left.is_symbol, right.is_symbol);
    return aig_and(graph, same_kind, numeral_equal(graph, left.number, right.number));
}

static inline literal within(aig *graph, blasted value, int64_t low, int64_t high)
{
    literal below = numeral_less(graph, value.number, numeral_constant(graph, low));
    literal above = numeral_less(graph, numeral_constant(graph, high), value.number);
    return aig_not(aig_or(graph, value.is_symbol, aig_or(graph, below, above)));
}

static inline bool surely_inside(type of, const domain *in)
{
    return of.kind != TYPE_SCALAR ||
           (!in->values && !of.has_symbols && in->type.low <= of.low && of.high <= in->type.high);
}
