#include "expr/code_interval.h"

static int64_t least(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

static int64_t greatest(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

interval interval_clipped(int64_t low, int64_t high)
{
    low = greatest(low, INT32_MIN);
    high = least(high, INT32_MAX);
    return low > high ? NO_CELL : (interval){(cell)low, (cell)high};
}

/* Without a limit of 32 bits. */
static int64_t apply_exactly(code_op op, int64_t left, int64_t right)
{
    switch (op) {
    case CODE_ADD:
        return left + right;
    case CODE_SUBTRACT:
        return left - right;
    case CODE_MULTIPLY:
        return left * right;
    case CODE_DIVIDE:
        return left / right;
    case CODE_SHIFT_LEFT:
        return left * ((int64_t)1 << right);
    case CODE_SHIFT_RIGHT:
        return left >> right;
    case CODE_MINIMUM:
        return least(left, right);
    default:
        return greatest(left, right);
    }
}

/* For operations that are monotone in each operand, whose extremes lie at the corners. */
static interval_result by_corners(code_op op, interval left, interval right)
{
    if (interval_is_empty(right))
        return (interval_result){NO_CELL, false};
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t value = apply_exactly(op, corner & 1 ? left.high : left.low,
                                      corner & 2 ? right.high : right.low);
        low = least(low, value);
        high = greatest(high, value);
    }
    return (interval_result){interval_clipped(low, high), low < INT32_MIN || high > INT32_MAX};
}

static interval wrapped(code_op op, interval left, interval right)
{
    if (interval_is_single(left) && interval_is_single(right))
        return interval_of((cell)(uint32_t)apply_exactly(op, left.low, right.low));
    interval_result result = by_corners(op, left, right);
    return result.may_fault ? ANY_CELL : result.value;
}

static interval_result quotient(interval left, interval right)
{
    interval_result below =
        by_corners(CODE_DIVIDE, left, interval_meet(right, (interval){INT32_MIN, -1}));
    interval_result above =
        by_corners(CODE_DIVIDE, left, interval_meet(right, (interval){1, INT32_MAX}));
    return (interval_result){interval_hull(below.value, above.value),
                             below.may_fault || interval_has(right, 0)};
}

static interval rest(interval left, interval right)
{
    if (!interval_may_be_true(right))
        return NO_CELL;
    int64_t divisor = greatest(-(int64_t)right.low, right.high);
    if (interval_is_single(right) && left.low / divisor == left.high / divisor)
        return interval_clipped(left.low % divisor, left.high % divisor);
    return interval_clipped(greatest(least(left.low, 0), 1 - divisor),
                            least(greatest(left.high, 0), divisor - 1));
}

static interval_result shifted(code_op op, interval left, interval right)
{
    interval counts = {0, 31};
    interval_result result = by_corners(op, left, interval_meet(right, counts));
    if (result.may_fault) {
        bool is_single = interval_is_single(left) && interval_is_single(right);
        result.value = is_single ? interval_of((cell)((uint32_t)left.low << right.low)) : ANY_CELL;
    }
    result.may_fault = !interval_covers(counts, right);
    return result;
}

/* The least number of the form 2^n - 1 such that [~mask, mask] covers the interval. */
static cell mask_over(interval values)
{
    cell mask = 0;
    while (values.low < ~mask || values.high > mask)
        mask = 2 * mask + 1;
    return mask;
}

static interval bitwise(code_op op, interval left, interval right)
{
    if (interval_is_single(left) && interval_is_single(right)) {
        if (op == CODE_BIT_AND)
            return interval_of(left.low & right.low);
        return interval_of(op == CODE_BIT_OR ? left.low | right.low : left.low ^ right.low);
    }
    if (op == CODE_BIT_AND && (left.low >= 0 || right.low >= 0))
        return interval_clipped(0, least(left.low >= 0 ? left.high : INT32_MAX,
                                         right.low >= 0 ? right.high : INT32_MAX));
    cell mask = mask_over(interval_hull(left, right));
    if (left.low < 0 || right.low < 0)
        return (interval){~mask, mask};
    return interval_clipped(op == CODE_BIT_OR ? greatest(left.low, right.low) : 0, mask);
}

static interval truth(bool may_fail, bool may_hold)
{
    return (interval){!may_fail, may_hold};
}

static interval comparison(code_op op, interval left, interval right)
{
    bool may_agree = !interval_is_empty(interval_meet(left, right));
    bool may_differ = !interval_is_single(interval_hull(left, right));
    switch (op) {
    case CODE_EQUAL:
        return truth(may_differ, may_agree);
    case CODE_UNEQUAL:
        return truth(may_agree, may_differ);
    case CODE_LESS:
        return truth(left.high >= right.low, left.low < right.high);
    default:
        return truth(left.high > right.low, left.low <= right.high);
    }
}

interval_result interval_apply(code_op op, interval left, interval right)
{
    if (interval_is_empty(left) || interval_is_empty(right))
        return (interval_result){NO_CELL, false};
    switch (op) {
    case CODE_DIVIDE:
        return quotient(left, right);
    case CODE_REMAINDER:
        return (interval_result){rest(left, right), interval_has(right, 0)};
    case CODE_SHIFT_LEFT:
    case CODE_SHIFT_RIGHT:
        return shifted(op, left, right);
    case CODE_WRAPPING_ADD:
    case CODE_WRAPPING_SUBTRACT:
    case CODE_WRAPPING_MULTIPLY:
        return (interval_result){wrapped(op - CODE_WRAPPING_ADD + CODE_ADD, left, right), false};
    case CODE_BIT_AND:
    case CODE_BIT_OR:
    case CODE_BIT_XOR:
        return (interval_result){bitwise(op, left, right), false};
    case CODE_EQUAL:
    case CODE_UNEQUAL:
    case CODE_LESS:
    case CODE_AT_MOST:
        return (interval_result){comparison(op, left, right), false};
    default:
        return by_corners(op, left, right);
    }
}
