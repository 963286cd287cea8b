#include "circuit/blast.h"

#include <assert.h>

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

static blasted value_of(blaster *blaster, const expr *value);
static coded code_of(blaster *blaster, const expr *value, const domain *of);

bool blaster_inlines(const blaster *blaster, uint32_t variable)
{
    const expr *value = blaster->circuit->variables.items[variable].assigned[PHASE_INVARIANT].value;
    return blaster->mode != FAULTS_POSSIBLE && value && !value->type.is_set;
}

blaster *blaster_new(arena *arena, const circuit *circuit, fault_mode mode)
{
    blaster *made = arena_new(arena, blaster);
    *made = (blaster){.arena = arena, .circuit = circuit, .mode = mode, .graph = aig_new(arena)};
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

static const variable *variable_at(const blaster *blaster, uint32_t index)
{
    return &blaster->circuit->variables.items[index];
}

static bool is_variable(const expr *value)
{
    return value->op == EXPR_VARIABLE || value->op == EXPR_NEXT;
}

static const domain *domain_of(const blaster *blaster, const expr *read)
{
    return variable_at(blaster, (uint32_t)read->number)->domain;
}

/* Where a branch faults the value does not matter, so the other branch serves everywhere. */
static const expr *without_faulty_arms(const expr *value)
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

/* ---- Values ---- */

numeral blast_variable(blaster *blaster, uint32_t variable, bool next)
{
    aig *graph = blaster->graph;
    numeral code = numeral_new(graph, variable_at(blaster, variable)->domain->bits, false);
    if (blaster_inlines(blaster, variable))
        numeral_slice(code, blast_choice(blaster, variable, PHASE_INVARIANT), 0);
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

static blasted scalar_constant(aig *graph, int64_t value)
{
    bool is_symbol = value >= FIRST_SYMBOL;
    return (blasted){numeral_constant(graph, is_symbol ? value - FIRST_SYMBOL : value), is_symbol};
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

static literal same_value(aig *graph, blasted left, blasted right)
{
    literal same_kind = aig_iff(graph, left.is_symbol, right.is_symbol);
    return aig_and(graph, same_kind, numeral_equal(graph, left.number, right.number));
}

static literal within(aig *graph, blasted value, int64_t low, int64_t high)
{
    literal below = numeral_less(graph, value.number, numeral_constant(graph, low));
    literal above = numeral_less(graph, numeral_constant(graph, high), value.number);
    return aig_not(aig_or(graph, value.is_symbol, aig_or(graph, below, above)));
}

/* ---- Membership ---- */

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
        return (candidate){.value = value_of(blaster, value)};
    const domain *of = domain_of(blaster, value);
    return (candidate){.domain = of, .code = code_of(blaster, value, of).code};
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
        return same_value(graph, sought->value, value_of(blaster, set));
    if (!set->type.is_set) {
        coded member = code_of(blaster, set, sought->domain);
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

/* ---- Operators ---- */

static literal compare(blaster *blaster, const expr *value)
{
    const expr *left = value->operands[0], *right = value->operands[1];
    if (value->op == EXPR_LESS) {
        numeral first = value_of(blaster, left).number;
        return numeral_less(blaster->graph, first, value_of(blaster, right).number);
    }
    bool swap = value->op == EXPR_EQUAL && !is_variable(left);
    return is_subset(blaster, swap ? right : left, swap ? left : right, &(map){0});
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
    numeral left = value_of(blaster, value->operands[0]).number;
    numeral right = value->operands[1] ? value_of(blaster, value->operands[1]).number : left;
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
        return decode(blaster, of, code_of(blaster, value, of).code);
    }
    if (value->op == EXPR_CONSTANT && !value->slots)
        return scalar_constant(blaster->graph, value->number);
    if (value->op == EXPR_IF) {
        literal condition = blast_condition(blaster, value->operands[0]);
        blasted then = value_of(blaster, value->operands[1]);
        return choose(blaster, value->type, condition, then, value_of(blaster, value->operands[2]));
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

static blasted value_of(blaster *blaster, const expr *value)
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
    return numeral_digit(value_of(blaster, condition).number, 0);
}

/* ---- Codes ---- */

static bool surely_inside(type of, const domain *in)
{
    return of.kind != TYPE_SCALAR ||
           (!in->values && !of.has_symbols && in->type.low <= of.low && of.high <= in->type.high);
}

static coded encode(blaster *blaster, const expr *value, const domain *of, numeral code)
{
    aig *graph = blaster->graph;
    blasted plain = value_of(blaster, value);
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

/* Of a set, this is the code of one member. */
static coded compute_code(blaster *blaster, const expr *value, const domain *of)
{
    aig *graph = blaster->graph;
    if (is_variable(value) && domain_of(blaster, value) == of)
        return (coded){blast_variable(blaster, (uint32_t)value->number, value->op == EXPR_NEXT),
                       LITERAL_TRUE};
    if (value->op == EXPR_UNION)
        return code_of(blaster, value->operands[0], of);

    numeral code = numeral_new(graph, of->bits, false);
    if (value->op == EXPR_IF) {
        literal condition = blast_condition(blaster, value->operands[0]);
        coded then = code_of(blaster, value->operands[1], of);
        coded otherwise = code_of(blaster, value->operands[2], of);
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

static coded code_of(blaster *blaster, const expr *value, const domain *of)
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
        return aig_not(code_of(blaster, choices, of).inside);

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

literal blast_offers(blaster *blaster, uint32_t variable, phase when, numeral code)
{
    candidate sought = {.domain = variable_at(blaster, variable)->domain, .code = code};
    return is_member(blaster, sought, variable_at(blaster, variable)->assigned[when].value);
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
    return code_of(blaster, choices, variable_at(blaster, variable)->domain).code;
}
