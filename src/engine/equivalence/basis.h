/* The quotient that a relation is decided on: by the coarsest bisimulation that is finer than it
 * and takes near-linear time. */
#pragma once

#include "engine/equivalence/bisimulation.h"
#include "engine/equivalence/equivalence.h"

static inline bisimulation_request basis_of(equivalence_request request)
{
    relation asked = request.relation;
    bool is_weak =
        asked == RELATION_BRANCHING || asked == RELATION_WEAK || asked == RELATION_WEAK_TRACE;
    return (bisimulation_request){.kind = asked == RELATION_DIVERGENCE_BRANCHING
                                              ? BISIMULATION_DIVERGENT
                                          : is_weak ? BISIMULATION_BRANCHING
                                                    : BISIMULATION_STRONG,
                                  .threads = request.threads,
                                  .only_by_halves = request.only_by_halves};
}
