#include "circuit/numeral.h"

numeral numeral_new(aig *graph, uint32_t width, bool is_signed)
{
    return (numeral){arena_array(graph->arena, literal, width), width, is_signed};
}

static uint32_t magnitude_digits(int64_t value)
{
    return 63 - (uint32_t)__builtin_clrsbll(value);
}

static uint32_t wider(uint32_t first, uint32_t second)
{
    return first > second ? first : second;
}

numeral numeral_for_range(aig *graph, int64_t low, int64_t high)
{
    uint32_t width = wider(magnitude_digits(low), magnitude_digits(high));
    return numeral_new(graph, width + (low < 0), low < 0);
}

numeral numeral_constant(aig *graph, int64_t value)
{
    numeral result = numeral_for_range(graph, value, value);
    for (uint32_t i = 0; i < result.width; i++)
        result.digits[i] = (uint64_t)value >> i & 1;
    return result;
}

literal numeral_equal(aig *graph, numeral left, numeral right)
{
    uint32_t width = wider(left.width, right.width) + (left.is_signed != right.is_signed);
    literal equal = LITERAL_TRUE;
    for (uint32_t i = 0; i < width; i++)
        equal =
            aig_and(graph, equal, aig_iff(graph, numeral_digit(left, i), numeral_digit(right, i)));
    return equal;
}

static literal majority(aig *graph, literal first, literal second, literal third)
{
    literal both = aig_and(graph, second, third);
    if (first == LITERAL_FALSE)
        return both;
    return aig_ite(graph, first, aig_or(graph, second, third), both);
}

literal numeral_less(aig *graph, numeral left, numeral right)
{
    uint32_t sign = wider(left.width, right.width);
    literal less = LITERAL_FALSE;
    for (uint32_t i = 0; i < sign; i++)
        less = majority(graph, aig_not(numeral_digit(left, i)), numeral_digit(right, i), less);
    return majority(graph, numeral_digit(left, sign), aig_not(numeral_digit(right, sign)), less);
}

numeral numeral_slice(numeral result, numeral of, uint32_t lowest)
{
    for (uint32_t i = 0; i < result.width; i++)
        result.digits[i] = numeral_digit(of, (uint64_t)lowest + i);
    return result;
}

numeral numeral_choose(aig *graph, numeral result, literal condition, numeral then,
                       numeral otherwise)
{
    for (uint32_t i = 0; i < result.width; i++)
        result.digits[i] =
            aig_ite(graph, condition, numeral_digit(then, i), numeral_digit(otherwise, i));
    return result;
}

/* `result` may be an unsigned operand, or one that is as wide. */
static numeral add_or_subtract(aig *graph, numeral result, numeral left, numeral right,
                               literal subtract)
{
    literal carry = subtract;
    for (uint32_t i = 0; i < result.width; i++) {
        literal first = numeral_digit(left, i);
        literal second = aig_xor(graph, numeral_digit(right, i), subtract);
        result.digits[i] = aig_xor(graph, aig_xor(graph, first, second), carry);
        carry = majority(graph, first, second, carry);
    }
    return result;
}

numeral numeral_add(aig *graph, numeral result, numeral left, numeral right)
{
    return add_or_subtract(graph, result, left, right, LITERAL_FALSE);
}

numeral numeral_subtract(aig *graph, numeral result, numeral left, numeral right)
{
    return add_or_subtract(graph, result, left, right, LITERAL_TRUE);
}

numeral numeral_multiply(aig *graph, numeral result, numeral left, numeral right)
{
    numeral row = numeral_new(graph, result.width, false);
    for (uint32_t i = 0; i < result.width; i++) {
        if (numeral_digit(right, i) == LITERAL_FALSE)
            continue;
        numeral upper = {result.digits + i, result.width - i, false};
        for (uint32_t j = 0; j < upper.width; j++)
            row.digits[j] = aig_and(graph, numeral_digit(left, j), numeral_digit(right, i));
        numeral_add(graph, upper, upper, row);
    }
    return result;
}

static literal sign_of(numeral of)
{
    return numeral_digit(of, of.width);
}

static numeral negate_if(aig *graph, numeral result, literal condition, numeral of)
{
    return add_or_subtract(graph, result, (numeral){0}, of, condition);
}

static numeral magnitude(aig *graph, numeral of)
{
    return negate_if(graph, numeral_new(graph, of.width, false), sign_of(of), of);
}

typedef struct {
    numeral quotient, remainder;
} division;

/* Long division of the magnitudes. The remainder stays in the dividend's digits. */
static division divide_magnitudes(aig *graph, numeral left, numeral right)
{
    numeral rest = magnitude(graph, left), divisor = magnitude(graph, right);
    numeral quotient = numeral_new(graph, rest.width, false);
    numeral difference = numeral_new(graph, rest.width, false);
    for (uint32_t i = rest.width; i--;) {
        numeral upper = {rest.digits + i, rest.width - i, false};
        quotient.digits[i] = aig_not(numeral_less(graph, upper, divisor));
        difference.width = upper.width;
        numeral_choose(graph, upper, quotient.digits[i],
                       numeral_subtract(graph, difference, upper, divisor), upper);
        /* What is left is less than the divisor. */
        for (uint32_t j = divisor.width; j < upper.width; j++)
            upper.digits[j] = LITERAL_FALSE;
    }
    return (division){quotient, rest};
}

numeral numeral_divide(aig *graph, numeral result, numeral left, numeral right)
{
    literal negative = aig_xor(graph, sign_of(left), sign_of(right));
    return negate_if(graph, result, negative, divide_magnitudes(graph, left, right).quotient);
}

numeral numeral_remainder(aig *graph, numeral result, numeral left, numeral right)
{
    return negate_if(graph, result, sign_of(left), divide_magnitudes(graph, left, right).remainder);
}

/* The weight of a digit of a distance, or more than any width. */
static uint64_t stride_of(uint32_t place)
{
    return UINT64_C(1) << (place < 32 ? place : 32);
}

numeral numeral_shift_left(aig *graph, numeral result, numeral left, numeral distance)
{
    numeral_slice(result, left, 0);
    for (uint32_t place = 0; place < distance.width; place++) {
        uint64_t stride = stride_of(place);
        for (uint32_t i = result.width; i--;)
            result.digits[i] =
                aig_ite(graph, distance.digits[place],
                        i >= stride ? result.digits[i - stride] : LITERAL_FALSE, result.digits[i]);
    }
    return result;
}

numeral numeral_shift_right(aig *graph, numeral result, numeral left, numeral distance)
{
    numeral_slice(result, left, 0);
    for (uint32_t place = 0; place < distance.width; place++)
        for (uint32_t i = 0; i < result.width; i++)
            result.digits[i] =
                aig_ite(graph, distance.digits[place], numeral_digit(result, i + stride_of(place)),
                        result.digits[i]);
    return result;
}
