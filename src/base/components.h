/* Strongly connected components, in linear time and without recursion. */
#pragma once

#include "base/bits.h"

#define NO_COMPONENT UINT32_MAX

/* Node n has the arcs from `first[n]` up to `first[n + 1]`. There are fewer than 2^31 nodes. */
typedef struct {
    uint32_t count;
    uint32_t *first, *target;
} digraph;

/* Numbers the components of the part within the set of nodes `region` and without the set of arcs
 * `banned`, either of which may be NULL, and returns how many there are. No arc leads to a higher
 * number. `component` is by node, and gets NO_COMPONENT outside the region. */
uint32_t find_components(budget *budget, const digraph *of, const uint64_t *region,
                         const uint64_t *banned, uint32_t *component);
