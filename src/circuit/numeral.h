/* Binary numbers whose digits are literals, and their arithmetic. */
#pragma once

#include "circuit/aig.h"

/* The least significant digit comes first. Beyond its width a numeral goes on with its sign, or
 * with zeros. Digits live as long as the graph. */
typedef struct {
    literal *digits;
    uint32_t width;
    bool is_signed;
} numeral;

static inline literal numeral_digit(numeral of, uint64_t place)
{
    if (place < of.width)
        return of.digits[place];
    return of.is_signed ? of.digits[of.width - 1] : LITERAL_FALSE;
}

/* Zero. */
numeral numeral_new(aig *graph, uint32_t width, bool is_signed);

/* Zero, in the narrowest form that holds every integer from `low` to `high`. */
numeral numeral_for_range(aig *graph, int64_t low, int64_t high);

numeral numeral_constant(aig *graph, int64_t value);

literal numeral_equal(aig *graph, numeral left, numeral right);
literal numeral_less(aig *graph, numeral left, numeral right);

/* These fill in `result`, which is zero, with as many low digits as it has, and return it. */
numeral numeral_slice(numeral result, numeral of, uint32_t lowest);
numeral numeral_choose(aig *graph, numeral result, literal condition, numeral then,
                       numeral otherwise);
numeral numeral_add(aig *graph, numeral result, numeral left, numeral right);
numeral numeral_subtract(aig *graph, numeral result, numeral left, numeral right);
numeral numeral_multiply(aig *graph, numeral result, numeral left, numeral right);
numeral numeral_divide(aig *graph, numeral result, numeral left, numeral right); /* as in C */
numeral numeral_remainder(aig *graph, numeral result, numeral left, numeral right);
numeral numeral_shift_left(aig *graph, numeral result, numeral left, numeral distance);
numeral numeral_shift_right(aig *graph, numeral result, numeral left, numeral distance);
