/* Arithmetic on intervals of cells. An interval whose `low` exceeds its `high` is empty. */
#pragma once

#include "expr/code.h"

#define NO_CELL ((interval){INT32_MAX, INT32_MIN})

static inline interval interval_of(cell value)
{
    return (interval){value, value};
}

static inline bool interval_is_empty(interval checked)
{
    return checked.low > checked.high;
}

static inline bool interval_is_single(interval checked)
{
    return checked.low == checked.high;
}

static inline bool interval_has(interval outer, cell value)
{
    return outer.low <= value && value <= outer.high;
}

static inline bool interval_covers(interval outer, interval inner)
{
    return interval_is_empty(inner) || (outer.low <= inner.low && inner.high <= outer.high);
}

static inline bool interval_may_be_true(interval condition)
{
    return !interval_covers(interval_of(0), condition);
}

static inline interval interval_meet(interval first, interval second)
{
    interval both = {first.low > second.low ? first.low : second.low,
                     first.high < second.high ? first.high : second.high};
    return interval_is_empty(both) ? NO_CELL : both;
}

static inline interval interval_hull(interval first, interval second)
{
    if (interval_is_empty(first) || interval_is_empty(second))
        return interval_is_empty(first) ? second : first;
    return (interval){first.low < second.low ? first.low : second.low,
                      first.high > second.high ? first.high : second.high};
}

/* The bits that it takes to tell its values apart. It is not empty. */
static inline uint32_t interval_bits(interval of)
{
    uint32_t span = (uint32_t)of.high - (uint32_t)of.low;
    return span ? 32 - (uint32_t)__builtin_clz(span) : 0;
}

/* The part of [low, high] that fits in a cell. */
interval interval_clipped(int64_t low, int64_t high);

typedef struct {
    interval value; /* empty if it always faults */
    bool may_fault;
} interval_result;

/* For an operation from CODE_ADD to CODE_AT_MOST. It is exact on single values. */
interval_result interval_apply(code_op op, interval left, interval right);
