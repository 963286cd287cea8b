/* What searches run on: a board, or its product with an automaton. */
#pragma once

#include "base/components.h"
#include "base/vec.h"

/* Where the arrays are NULL, nodes are states, arcs are steps, and there are no marks. */
typedef struct {
    arena *arena;
    digraph shape;
    uint32_t *state;       /* by node */
    uint32_t *step, *move; /* by arc */
    const uint64_t *marks; /* by move */
    uint64_t all_marks;
    digraph reverse; /* once it is needed */
} web;

static inline uint32_t web_state(const web *of, uint32_t node)
{
    return of->state ? of->state[node] : node;
}

static inline uint32_t web_step(const web *of, uint32_t arc)
{
    return of->step ? of->step[arc] : arc;
}

/* Adds to a set of nodes all from which it is reached by way of `through`; NULL is everywhere. */
void web_close_backwards(web *in, const uint64_t *through, uint64_t *reached);

/* Keeps the nodes of a set from which an infinite path stays in it. */
void web_keep_endless(web *in, uint64_t *region);

typedef struct {
    uint32_t start, end; /* nodes */
    index_vec arcs;
    size_t loop; /* as in `graph_path` */
} route;

/* Breadth-first search. Set the first four fields, of which the sets may be NULL. */
typedef struct {
    arena *arena;
    const web *in;
    const uint64_t *through; /* the nodes that may be left */
    const uint64_t *banned;  /* arcs */
    uint32_t *queue, *arc_to, *parent;
    uint64_t *seen;
} seeker;

typedef bool arc_test(void *context, uint32_t source, uint32_t arc);

/* These add to a route a shortest way from one of `starts`, which is its end unless it has no arcs
 * yet, or return false. The first way ends with an arc that passes the test. */
bool seek_arc(seeker *with, const index_vec *starts, arc_test *is_wanted, void *context,
              route *extended);
bool seek_node(seeker *with, const index_vec *starts, const uint64_t *goal, route *extended);
