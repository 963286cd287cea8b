/* The value of an expression, as a number and as the code of a domain. */
#include "circuit/blast_parts.h"

#include "circuit/determined.h"

static blaster *blaster_inlining(arena *arena, const circuit *circuit, fault_mode mode,
                                 const expr **values)
{
    blaster *made = arena_new(arena, blaster);
    *made = (blaster){arena, circuit, mode, aig_new(arena), .inlined = values};
    made->first_bit = arena_array(arena, uint32_t, circuit->variables.count + 1);
    index_vec owner = {0};
    for (uint32_t i = 0; i < circuit->variables.count; i++) {
        uint32_t bits = blaster_inlines(made, i) ? 0 : circuit->variables.items[i].domain->bits;
        while (bits--)
            vec_push(arena, &owner, i);
        made->first_bit[i + 1] = (uint32_t)owner.count;
    }
    made->owner = owner.items;
    made->bit_count = (uint32_t)owner.count;
    return made;
}

blaster *blaster_new(arena *arena, const circuit *circuit, fault_mode mode)
{
    return blaster_inlining(arena, circuit, mode, assigned_values(arena, circuit));
}

blaster *blaster_new_relational(arena *arena, const circuit *circuit, fault_mode mode)
{
    const expr **values = assigned_values(arena, circuit);
    add_equated_values(arena_budget(arena), circuit, values);
    return blaster_inlining(arena, circuit, mode, values);
}

/* ---- Values ---- */

numeral blast_variable(blaster *blaster, uint32_t variable, bool next)
{
    aig *graph = blaster->graph;
    const domain *of = variable_at(blaster, variable)->domain;
    numeral code = numeral_new(graph, of->bits, false);
    if (blaster_inlines(blaster, variable))
        numeral_slice(code, blast_code(blaster, blaster->inlined[variable], of).code, 0);
    else
        for (uint32_t i = 0; i < code.width; i++)
            code.digits[i] = aig_current(graph, blaster->first_bit[variable] + i);
    for (uint32_t i = 0; next && i < code.width; i++)
        code.digits[i] = aig_prime(graph, code.digits[i]);
    return code;
}

static numeral blank_for(blaster *blaster, type of)
{
    if (of.kind == TYPE_WORD)
        return numeral_new(blaster->graph, of.width, of.is_signed);
    int64_t low = type_has_integers(of) ? of.low : 0, high = of.low <= of.high ? of.high : 0;
    int64_t symbols = (int64_t)blaster->circuit->exprs->symbols.by_id.count;
    if (of.has_symbols && symbols > high)
        high = symbols;
    return numeral_for_range(blaster->graph, low, high);
}

static blasted choose(blaster *blaster, type of, literal condition, blasted then, blasted otherwise)
{
    aig *graph = blaster->graph;
    numeral number = blank_for(blaster, of);
    return (blasted){numeral_choose(graph, number, condition, then.number, otherwise.number),
                     aig_ite(graph, condition, then.is_symbol, otherwise.is_symbol)};
}

/* The value of an enumeration whose code is `first` plus the low `digits` of `code`. */
static blasted look_up(blaster *blaster, const domain *of, numeral code, uint64_t first,
                       uint32_t digits)
{
    if (!digits)
        return scalar_constant(blaster->graph, of->values[first]);
    uint64_t middle = first + (UINT64_C(1) << --digits);
    blasted lower = look_up(blaster, of, code, first, digits);
    if (middle >= of->size)
        return lower;
    blasted upper = look_up(blaster, of, code, middle, digits);
    return choose(blaster, of->type, code.digits[digits], upper, lower);
}

static blasted decode(blaster *blaster, const domain *of, numeral code)
{
    if (of->values)
        return look_up(blaster, of, code, 0, code.width);
    numeral number = blank_for(blaster, of->type);
    if (of->type.kind != TYPE_SCALAR || !of->type.low)
        return (blasted){.number = numeral_slice(number, code, 0)};
    numeral low = numeral_constant(blaster->graph, of->type.low);
    return (blasted){.number = numeral_add(blaster->graph, number, code, low)};
}

/* ---- Operators ---- */

static literal compare(blaster *blaster, const expr *value)
{
    const expr *left = value->operands[0], *right = value->operands[1];
    if (value->op == EXPR_LESS) {
        numeral first = blast_value(blaster, left).number;
        return numeral_less(blaster->graph, first, blast_value(blaster, right).number);
    }
    bool swap = value->op == EXPR_EQUAL && !is_variable(left);
    return blast_subset(blaster, swap ? right : left, swap ? left : right);
}

static literal apply_to_digits(aig *graph, expr_op op, literal left, literal right)
{
    switch (op) {
    case EXPR_NOT:
        return aig_not(left);
    case EXPR_AND:
        return aig_and(graph, left, right);
    case EXPR_OR:
        return aig_or(graph, left, right);
    default:
        return aig_xor(graph, left, right);
    }
}

static numeral apply(blaster *blaster, const expr *value)
{
    aig *graph = blaster->graph;
    numeral left = blast_value(blaster, value->operands[0]).number;
    numeral right = value->operands[1] ? blast_value(blaster, value->operands[1]).number : left;
    numeral result = blank_for(blaster, value->type);
    switch (value->op) {
    case EXPR_ADD:
        return numeral_add(graph, result, left, right);
    case EXPR_SUBTRACT:
        return numeral_subtract(graph, result, left, right);
    case EXPR_MULTIPLY:
        return numeral_multiply(graph, result, left, right);
    case EXPR_DIVIDE:
        return numeral_divide(graph, result, left, right);
    case EXPR_REMAINDER:
        return numeral_remainder(graph, result, left, right);
    case EXPR_SHIFT_LEFT:
        return numeral_shift_left(graph, result, left, right);
    case EXPR_SHIFT_RIGHT:
        return numeral_shift_right(graph, result, left, right);
    case EXPR_CONCATENATE:
        for (uint32_t i = 0; i < result.width; i++)
            result.digits[i] = i < right.width ? right.digits[i] : left.digits[i - right.width];
        return result;
    case EXPR_SLICE:
    case EXPR_TO_INTEGER:
        return numeral_slice(result, left, (uint32_t)value->number);
    default:
        for (uint32_t i = 0; i < result.width; i++)
            result.digits[i] =
                apply_to_digits(graph, value->op, numeral_digit(left, i), numeral_digit(right, i));
        return result;
    }
}

static blasted compute_value(blaster *blaster, const expr *value)
{
    if (is_variable(value)) {
        const domain *of = domain_of(blaster, value);
        return decode(blaster, of, blast_code(blaster, value, of).code);
    }
    if (value->op == EXPR_CONSTANT && !value->slots)
        return scalar_constant(blaster->graph, value->number);
    if (value->op == EXPR_IF) {
        literal condition = blast_condition(blaster, value->operands[0]);
        blasted then = blast_value(blaster, value->operands[1]);
        return choose(blaster, value->type, condition, then,
                      blast_value(blaster, value->operands[2]));
    }
    bool compares = value->op == EXPR_EQUAL || value->op == EXPR_LESS || value->op == EXPR_IN;
    if (value->operands[0] && !compares)
        return (blasted){.number = apply(blaster, value)};

    numeral number = blank_for(blaster, value->type);
    if (compares)
        number.digits[0] = compare(blaster, value);
    for (uint32_t i = 0; value->slots && i < number.width; i++)
        number.digits[i] = value->slots[i / 64] >> i % 64 & 1;
    return (blasted){.number = number};
}

blasted blast_value(blaster *blaster, const expr *value)
{
    value = without_faulty_arms(value);
    const map_value *known = map_find(&blaster->values, value->id);
    if (known)
        return *(const blasted *)known->constant;
    blasted made = compute_value(blaster, value);
    const blasted *kept = arena_copy(blaster->arena, &made, sizeof made);
    map_insert(blaster->arena, &blaster->values, value->id)->constant = kept;
    return made;
}

literal blast_condition(blaster *blaster, const expr *condition)
{
    return numeral_digit(blast_value(blaster, condition).number, 0);
}

/* ---- Codes ---- */

static coded encode(blaster *blaster, const expr *value, const domain *of, numeral code)
{
    aig *graph = blaster->graph;
    blasted plain = blast_value(blaster, value);
    if (of->type.kind != TYPE_SCALAR)
        return (coded){numeral_slice(code, plain.number, 0), LITERAL_TRUE};
    if (!of->values) {
        numeral_subtract(graph, code, plain.number, numeral_constant(graph, of->type.low));
        bool is_sure = surely_inside(value->type, of);
        return (coded){code,
                       is_sure ? LITERAL_TRUE : within(graph, plain, of->type.low, of->type.high)};
    }
    literal inside = LITERAL_FALSE;
    for (uint64_t i = 0; i < of->size; i++) {
        literal matches = same_value(graph, plain, scalar_constant(graph, of->values[i]));
        inside = aig_or(graph, inside, matches);
        for (uint32_t place = 0; place < code.width; place++)
            if (i >> place & 1)
                code.digits[place] = aig_or(graph, code.digits[place], matches);
    }
    return (coded){code, inside};
}

static coded compute_code(blaster *blaster, const expr *value, const domain *of)
{
    aig *graph = blaster->graph;
    if (is_variable(value) && domain_of(blaster, value) == of)
        return (coded){blast_variable(blaster, (uint32_t)value->number, value->op == EXPR_NEXT),
                       LITERAL_TRUE};
    if (value->op == EXPR_UNION)
        return blast_code(blaster, value->operands[0], of);

    numeral code = numeral_new(graph, of->bits, false);
    if (value->op == EXPR_IF) {
        literal condition = blast_condition(blaster, value->operands[0]);
        coded then = blast_code(blaster, value->operands[1], of);
        coded otherwise = blast_code(blaster, value->operands[2], of);
        return (coded){numeral_choose(graph, code, condition, then.code, otherwise.code),
                       aig_ite(graph, condition, then.inside, otherwise.inside)};
    }
    if (value->op == EXPR_RANGE || (value->op == EXPR_CONSTANT && !value->slots)) {
        uint64_t number;
        bool inside =
            domain_code(of, value->op == EXPR_RANGE ? value->type.low : value->number, &number);
        for (uint32_t i = 0; inside && i < code.width; i++)
            code.digits[i] = number >> i & 1;
        return (coded){code, inside};
    }
    return encode(blaster, value, of, code);
}

coded blast_code(blaster *blaster, const expr *value, const domain *of)
{
    value = without_faulty_arms(value);
    uint64_t key = pair_key(value->id, of->id);
    const map_value *known = map_find(&blaster->codes, key);
    if (known)
        return *(const coded *)known->constant;
    coded made = compute_code(blaster, value, of);
    const coded *kept = arena_copy(blaster->arena, &made, sizeof made);
    map_insert(blaster->arena, &blaster->codes, key)->constant = kept;
    return made;
}
