/* The truth of an LTL formula on one infinite run, computed from the definition of each operator.
 */
#pragma once

#include "evidence/trace.h"
#include "expr/evaluate.h"

/* The valuation that follows `position`, or NULL at the end of a finite run. */
static inline const uint64_t *trace_successor(const trace *run, size_t position)
{
    size_t next = position + 1 < run->valuations.count ? position + 1 : run->loop;
    return next == NO_LOOP ? NULL : run->valuations.items[next];
}

/* Whether `checked` holds at the start of `run`, which has a loop. A condition that faults there is
 * an internal error. */
bool lasso_satisfies(budget *budget, evaluator *evaluator, const trace *run,
                     const formula *checked);
