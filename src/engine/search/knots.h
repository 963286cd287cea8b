/* Strongly connected components among the edges that a sweep has kept so far. An edge's tags are a
 * set of marks. */
#pragma once

#include "engine/search/sweep.h"

typedef enum {
    KNOT_ACCEPTING, /* it has a cycle, and every mark that is asked for */
    KNOT_TRAP,      /* it has a cycle and no way out, and lacks one of them */
} knot_kind;

typedef struct {
    index_vec states; /* none if there is no such component */
    uint32_t *marks;
} knot;

knot find_knot(const sweep *in, arena *arena, knot_kind kind, const uint32_t *asked_marks);

/* The state that was found first. */
uint32_t knot_entry(const knot *of);

/* Edges, as in `edge_span`. */
typedef VEC(const uint32_t *) edge_vec;

/* A short cycle from the entry of an accepting knot, through all those marks. */
edge_vec knot_cycle(const sweep *in, arena *arena, const knot *of, const uint32_t *asked_marks);

static inline bool marks_has(const uint32_t *marks, size_t mark)
{
    return marks[mark / 32] >> mark % 32 & 1;
}

static inline void marks_add(uint32_t *marks, size_t mark)
{
    marks[mark / 32] |= 1U << mark % 32;
}
