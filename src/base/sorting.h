/* Pieces of comparisons for `qsort` and `bsearch`. */
#pragma once

#include <stdlib.h>

#include "base/vec.h"

/* -1, 0 or 1, for two numbers of any one type. They are evaluated twice. */
#define order_of(first, second) (((first) > (second)) - ((first) < (second)))

static inline int compare_indices(const void *first, const void *second)
{
    return order_of(*(const uint32_t *)first, *(const uint32_t *)second);
}

static inline void sort_indices(uint32_t *indices, size_t count)
{
    if (count > 1)
        qsort(indices, count, sizeof *indices, compare_indices);
}
