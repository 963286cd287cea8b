/* The equivalence engine: compares and reduces graphs. Related states have the same labels. A
 * silent step that changes a label can be seen under every relation. */
#pragma once

#include "engine/equivalence/modal.h"

typedef enum {
    RELATION_BISIMULATION,
    RELATION_BRANCHING,
    RELATION_DIVERGENCE_BRANCHING,
    RELATION_WEAK,
    RELATION_SIMULATION,
    RELATION_SIMULATION_EQUIVALENCE,
    RELATION_READY_SIMULATION,
    RELATION_TRACE_INCLUSION,
    RELATION_TRACE,
    RELATION_WEAK_TRACE,
} relation;

static inline bool relation_is_preorder(relation asked)
{
    return asked == RELATION_SIMULATION || asked == RELATION_READY_SIMULATION ||
           asked == RELATION_TRACE_INCLUSION;
}

typedef struct {
    relation relation;
    unsigned threads;    /* at least 1 */
    bool wants_links;    /* after a yes */
    bool only_by_halves; /* see bisimulation.h */
} equivalence_request;

/* Each of these left states is related to each of these right ones. */
typedef struct {
    index_vec left, right;
    bool is_reversed; /* it is the left ones that simulate */
} state_link;

typedef struct {
    bool is_decided, is_related; /* these are set first, so that a stop does not lose them */
    VEC(state_link) links;       /* none for traces */

    /* After a no: it holds in every initial state of one side, and fails in one of the other's. It
     * is NULL where only a formula far too large to read or check was found. */
    const modal *formula;
    bool holds_on_left;
} comparison;

/* The states of `both` from `left_count` on are the right side, as `graph_join` leaves them. */
void equivalence_compare(arena *arena, const graph *both, uint32_t left_count,
                         equivalence_request request, comparison *found);

/* For a relation that is no preorder: an equivalent graph with the fewest states or, for traces,
 * the fewest that a deterministic one can have. It shares the names of the actions and labels. */
graph *equivalence_reduce(arena *arena, const graph *of, equivalence_request request);
