/* Doubles. Only those that are constant have a value; code that needs another ends in a gap. */
#include "lang/uppaal/translate.h"

operand real_operand(double value, const code *before, span place)
{
    return (operand){.type = &REAL_DATA, .place = place, .before = before, .real = value};
}

operand real_of(translator *t, const operand *read)
{
    if (is_clock_term(read) || read->type->kind == DATA_RATE)
        return real_operand(NAN, effects_of(t, read), read->place);
    if (read->type->kind != DATA_REAL) {
        const code *value = integer_of(t, read);
        if (code_is_constant(value))
            return real_operand(value->low, NULL, read->place);
        return real_operand(NAN, code_is_pure(value) ? NULL : value, read->place);
    }
    const code *at = read->at[SPACE_REALS];
    if (!at)
        return *read;
    double value = code_is_constant(at) ? t->reals.items[at->low] : NAN;
    return real_operand(value, effects_of(t, read), read->place);
}

static bool is_whole(double value)
{
    return value >= INT32_MIN && value <= INT32_MAX && value == trunc(value);
}

const code *real_as_integer(translator *t, const operand *read)
{
    operand real = real_of(t, read);
    if (is_whole(real.real))
        return then_code(t, real.before, number_code(t, (cell)real.real));
    t->uses.has_reals = true;
    return then_code(t, real.before,
                     gap_code(t, read->place,
                              "this depends on a double or on the exact value of a clock, which "
                              "symbolic queries do not know"));
}

static double compared(int op, double left, double right)
{
    switch (op) {
    case T_LESS:
        return left < right;
    case T_AT_MOST:
        return left <= right;
    case T_EQUAL:
        return left == right;
    case T_UNEQUAL:
        return left != right;
    case T_AT_LEAST:
        return left >= right;
    default:
        return left > right;
    }
}

static double computed(translator *t, int op, double left, double right, span place)
{
    switch (op) {
    case T_PLUS:
        return left + right;
    case T_MINUS:
        return left - right;
    case T_TIMES:
        return left * right;
    case T_DIVIDE:
        return left / right;
    case T_POWER:
        return pow(left, right);
    case T_MINIMUM:
        return fmin(left, right);
    case T_MAXIMUM:
        return fmax(left, right);
    default:
        if (!is_comparison(op))
            refuse(t->messages, place, "this operator needs integers, not a clock or a double");
        return compared(op, left, right);
    }
}

operand real_binary(translator *t, int op, const operand *left, const operand *right, span place)
{
    operand first = real_of(t, left), second = real_of(t, right);
    double value = computed(t, op, first.real, second.real, place);
    operand result = real_operand(isnan(first.real) || isnan(second.real) ? NAN : value,
                                  then_code(t, first.before, second.before), place);
    return is_comparison(op) ? integer_operand(&BOOLEAN_DATA, real_as_integer(t, &result), place)
                             : result;
}

/* ---- Built-in functions ---- */

typedef struct {
    const char *name;
    size_t arity;
    double (*of_one)(double);
    double (*of_two)(double, double);
    bool is_integer;
} builtin;

/* One without a function is never computed. */
static const builtin BUILTINS[] = {
    {"abs", 1, .of_one = fabs},
    {"acos", 1, .of_one = acos},
    {"acosh", 1, .of_one = acosh},
    {"asin", 1, .of_one = asin},
    {"asinh", 1, .of_one = asinh},
    {"atan", 1, .of_one = atan},
    {"atan2", 2, .of_two = atan2},
    {"atanh", 1, .of_one = atanh},
    {"cbrt", 1, .of_one = cbrt},
    {"ceil", 1, .of_one = ceil},
    {"copysign", 2, .of_two = copysign},
    {"cos", 1, .of_one = cos},
    {"cosh", 1, .of_one = cosh},
    {"erf", 1, .of_one = erf},
    {"erfc", 1, .of_one = erfc},
    {"exp", 1, .of_one = exp},
    {"exp2", 1, .of_one = exp2},
    {"expm1", 1, .of_one = expm1},
    {"fabs", 1, .of_one = fabs},
    {"fdim", 2, .of_two = fdim},
    {"fint", 1, .of_one = trunc, .is_integer = true},
    {"floor", 1, .of_one = floor},
    {"fma", .arity = 3},
    {"fmax", 2, .of_two = fmax},
    {"fmin", 2, .of_two = fmin},
    {"fmod", 2, .of_two = fmod},
    {"fpclassify", 1, .is_integer = true},
    {"hypot", 2, .of_two = hypot},
    {"ilogb", 1, .is_integer = true},
    {"isfinite", 1, .is_integer = true},
    {"isinf", 1, .is_integer = true},
    {"isnan", 1, .is_integer = true},
    {"isnormal", 1, .is_integer = true},
    {"isunordered", 1, .is_integer = true},
    {"ldexp", .arity = 2},
    {"lgamma", .arity = 1},
    {"ln", 1, .of_one = log},
    {"log", 1, .of_one = log10},
    {"log10", 1, .of_one = log10},
    {"log1p", 1, .of_one = log1p},
    {"log2", 1, .of_one = log2},
    {"logb", .arity = 1},
    {"nextafter", 2, .of_two = nextafter},
    {"normal", .arity = 2},
    {"pow", 2, .of_two = pow},
    {"random", .arity = 1},
    {"random_arcsine", .arity = 2},
    {"random_beta", .arity = 2},
    {"random_gamma", .arity = 2},
    {"random_normal", .arity = 2},
    {"random_poisson", .arity = 1},
    {"random_tri", .arity = 3},
    {"random_weibull", .arity = 2},
    {"round", 1, .of_one = round},
    {"signbit", 1, .is_integer = true},
    {"sin", 1, .of_one = sin},
    {"sinh", 1, .of_one = sinh},
    {"sqrt", 1, .of_one = sqrt},
    {"tan", 1, .of_one = tan},
    {"tanh", 1, .of_one = tanh},
    {"tgamma", 1, .of_one = tgamma},
    {"trunc", 1, .of_one = trunc},
};

static operand absolute_value(translator *t, const operand *argument, span place)
{
    const code *before = NULL;
    const code *value = reusable(t, &before, integer_of(t, argument));
    const code *negated = code_binary(t->program, CODE_SUBTRACT, number_code(t, 0), value, place);
    const code *larger = code_binary(t->program, CODE_MAXIMUM, value, negated, place);
    larger = code_binary(t->program, CODE_MAXIMUM, larger, number_code(t, 0), place);
    return integer_operand(&INTEGER_DATA, then_code(t, before, larger), place);
}

static operand call_builtin(translator *t, const builtin *called, const term *call)
{
    if (call->items.count != called->arity)
        refuse(t->messages, call->place, "`%s` takes %zu argument%s", called->name, called->arity,
               called->arity == 1 ? "" : "s");
    operand result = real_operand(NAN, NULL, call->place);
    double values[3] = {0};
    for (size_t i = 0; i < called->arity; i++) {
        operand argument = translate(t, call->items.items[i]);
        if (argument.type->kind == DATA_INTEGER && strcmp(called->name, "abs") == 0)
            return absolute_value(t, &argument, call->place);
        argument = real_of(t, &argument);
        values[i] = argument.real;
        result.before = then_code(t, result.before, argument.before);
    }
    if (called->of_one)
        result.real = called->of_one(values[0]);
    if (called->of_two && !isnan(values[0]) && !isnan(values[1]))
        result.real = called->of_two(values[0], values[1]);
    return called->is_integer
               ? integer_operand(&INTEGER_DATA, real_as_integer(t, &result), call->place)
               : result;
}

bool translate_builtin(translator *t, const term *call, operand *result)
{
    const char *called = call->left->name->text;
    if (t->syntax->dynamic_templates.count &&
        (strcmp(called, "exit") == 0 || strcmp(called, "numOf") == 0)) {
        *result = dynamic_gap(t, call->place);
        return true;
    }
    for (size_t i = 0; i < sizeof BUILTINS / sizeof *BUILTINS; i++) {
        if (strcmp(BUILTINS[i].name, called) == 0) {
            *result = call_builtin(t, &BUILTINS[i], call);
            return true;
        }
    }
    return false;
}
