/* Expressions with clocks: sums, bounds, rates and resets. */
#include "lang/uppaal/translate.h"

operand clause_operand(translator *t, clause made)
{
    const clause *kept = arena_copy(t->arena, &made, sizeof made);
    return (operand){.type = &FORMULA_DATA, .place = made.place, .clause = kept};
}

const clause *clause_of(translator *t, const operand *condition)
{
    if (condition->type->kind == DATA_FORMULA)
        return condition->clause;
    const code *value = integer_of(t, condition);
    return clause_operand(t, (clause){CLAUSE_PLAIN, condition->place, .value = value}).clause;
}

operand difference_of(translator *t, const operand *read)
{
    if (read->type->kind == DATA_DIFFERENCE)
        return *read;
    operand made = {.type = &DIFFERENCE_DATA, .place = read->place};
    bool is_clock = read->type->kind == DATA_CLOCK;
    made.at[SPACE_CLOCKS] = is_clock ? address_of(t, read, SPACE_CLOCKS) : NULL;
    made.value = is_clock ? number_code(t, 0) : integer_of(t, read);
    return made;
}

void note_tested(translator *t, const code *clock)
{
    if (!clock || t->here.is_trial)
        return;
    for (cell number = clock->low; number <= clock->high; number++)
        t->is_tested[number] = true;
}

/* `exact` if anything tests the clock, and otherwise `harmless`. */
static const code *if_tested(translator *t, const code *clock, const code *exact, cell harmless)
{
    if (t->here.is_trial)
        return exact;
    interval truth = {0, 1};
    clock_watch added = {code_bounds(clock), scratch_cell(t, truth)};
    vec_push(t->arena, &t->watches, added);
    const code *is_tested = code_load(t->program, number_code(t, added.address), truth);
    return code_if(t->program, is_tested, exact, number_code(t, harmless));
}

void settle_watches(translator *t)
{
    vec_each (watch, &t->watches) {
        bool is_tested = false;
        for (cell number = watch->clocks.low; number <= watch->clocks.high; number++)
            is_tested |= t->is_tested[number];
        t->program->cells.items[watch->address] =
            (cell_info){CELL_CONSTANT, is_tested, interval_of(is_tested)};
    }
}

static const code *within_limit(translator *t, const code *value, interval allowed, span place)
{
    code_fault beyond = code_gap(place, "a clock meets a number that is too large for Kripke");
    return code_check(t->program, value, allowed, beyond);
}

static operand bound(translator *t, const operand *difference, bool is_lower, bool is_strict)
{
    const code *clock = difference->at[SPACE_CLOCKS], *minus = difference->minus;
    const code *zero = number_code(t, 0);
    span place = difference->place;
    note_tested(t, clock);
    note_tested(t, minus);
    const code *limit =
        within_limit(t, difference->value, (interval){-CLOCK_LIMIT, CLOCK_LIMIT}, place);
    clause made = {CLAUSE_BOUND,          place, limit, clock ? clock : zero, minus ? minus : zero,
                   .is_strict = is_strict};
    return clause_operand(t, is_lower ? mirrored_bound(t, made) : made);
}

clause mirrored_bound(translator *t, clause upper)
{
    clause lower = upper;
    lower.clock = upper.minus;
    lower.minus = upper.clock;
    lower.value =
        code_binary(t->program, CODE_SUBTRACT, number_code(t, 0), upper.value, upper.place);
    return lower;
}

/* `clock - minus op value` */
static operand comparison(translator *t, int op, const operand *sides)
{
    if (op != T_EQUAL && op != T_UNEQUAL)
        return bound(t, sides, op == T_AT_LEAST || op == T_GREATER,
                     op == T_LESS || op == T_GREATER);
    bool differs = op == T_UNEQUAL;
    operand below = bound(t, sides, false, differs), above = bound(t, sides, true, differs);
    return apply_binary(t, differs ? T_OR : T_AND, &below, &above, sides->place);
}

static bool can_be_linear(translator *t, const operand *checked)
{
    if (checked->type->kind != DATA_REAL)
        return true;
    double value = real_of(t, checked).real;
    return value == trunc(value);
}

operand clock_binary(translator *t, int op, const operand *left, const operand *right, span place)
{
    bool is_linear = op == T_PLUS || op == T_MINUS || is_comparison(op);
    if (!is_linear || !can_be_linear(t, left) || !can_be_linear(t, right))
        return real_binary(t, op, left, right, place);
    operand first = difference_of(t, left), second = difference_of(t, right);
    const code *added = op == T_PLUS ? second.at[SPACE_CLOCKS] : second.minus;
    const code *taken = op == T_PLUS ? second.minus : second.at[SPACE_CLOCKS];
    if ((added && first.at[SPACE_CLOCKS]) || (taken && first.minus))
        return real_binary(t, op, left, right, place);
    first.place = place;
    first.at[SPACE_CLOCKS] = added ? added : first.at[SPACE_CLOCKS];
    first.minus = taken ? taken : first.minus;
    if (is_comparison(op)) {
        first.value = code_binary(t->program, CODE_SUBTRACT, second.value, first.value, place);
        return comparison(t, op, &first);
    }
    first.value = code_binary(t->program, op == T_PLUS ? CODE_ADD : CODE_SUBTRACT, first.value,
                              second.value, place);
    return first;
}

operand rate_equation(translator *t, const operand *rate, const operand *value, span place)
{
    operand speed = is_clock_term(value) ? real_of(t, value) : *value;
    if (!rate->at[SPACE_CLOCKS]) /* a hybrid clock */
        return integer_operand(&BOOLEAN_DATA, number_code(t, 1), place);
    code_fault uneven =
        code_gap(place, "a clock runs at a rate other than 0 or 1, which zones cannot follow");
    const code *stated = integer_of(t, &speed);
    const code *runs = code_check(t->program, stated, (interval){0, 1}, uneven);
    if (runs != stated || speed.type->kind == DATA_REAL)
        runs = if_tested(t, rate->at[SPACE_CLOCKS], runs, 1);
    return clause_operand(
        t, (clause){CLAUSE_RATE, place, runs, .clock = address_of(t, rate, SPACE_CLOCKS)});
}

const code *reset_code(translator *t, const operand *target, const operand *value)
{
    operand number = value->type->kind == DATA_INTEGER ? *value : real_of(t, value);
    if (number.type->kind == DATA_REAL && number.real != trunc(number.real)) {
        operand unknown = real_operand(NAN, NULL, value->place);
        const code *exact = integer_of(t, &unknown), *effects = number.before;
        number = integer_operand(&INTEGER_DATA, if_tested(t, target->at[SPACE_CLOCKS], exact, 0),
                                 value->place);
        number.before = effects;
    }
    code_fault negative = code_error(value->place, "a clock is set to a negative number");
    const code *start =
        code_check(t->program, integer_of(t, &number), (interval){0, INT32_MAX}, negative);
    return code_emit(t->program, EMIT_RESET, address_of(t, target, SPACE_CLOCKS),
                     within_limit(t, start, (interval){0, CLOCK_LIMIT}, value->place),
                     number_code(t, 0));
}
