/* What an engine answers: a verdict, and the run of the circuit that shows it. */
#pragma once

#include "circuit/circuit.h"
#include "evidence/verdict.h"

/* A run from an initial state. Valuation i holds state i and the inputs of the step that leaves
 * it; where no step leaves it, its inputs mean nothing. */
typedef struct {
    VEC(uint64_t *) valuations;
    size_t loop; /* the position that follows the last one, or NO_LOOP */

    /* The loop closes only on the cone of the property: the other variables would take too long
     * to repeat. The last step then leads to a state that agrees with `loop` on the cone. */
    bool loop_is_partial;

    VEC(claim) claims;
} trace;

/* The valuation that follows `position`, or NULL at the end of a finite run. */
static inline const uint64_t *trace_successor(const trace *run, size_t position)
{
    size_t next = position + 1 < run->valuations.count ? position + 1 : run->loop;
    return next == NO_LOOP ? NULL : run->valuations.items[next];
}

/* The values of a computation that are not numbers of steps. */
#define STEPS_INFINITE (-1)
#define STEPS_UNDEFINED (-2)

/* The trace of a failed property is a counterexample:
 *  - for an invariant, a run whose last state, or last step, violates it;
 *  - for LTL, a fair lasso or, on an unconstrained circuit, a finite run that refutes it whatever
 *    follows, which for `G condition` is as above;
 *  - for CTL, a run with claims, which is a fair lasso if it has a loop.
 * The trace of a CTL property that holds is a witness, also with claims. */
typedef struct {
    verdict verdict;
    int64_t steps; /* with VERDICT_VALUE */
    trace *trace;  /* or NULL */
} outcome;
