/* What an engine answers when it has looked for a run-time error of a circuit. */
#pragma once

#include "circuit/blast.h"
#include "evidence/trace.h"

typedef struct {
    VEC(span) possible; /* the rules and fairness constraints that the declared types let fault */
    trace *trace;       /* a run whose last state or last step faults, or NULL */
} fault_search;

/* Of a search that has found no trace. */
static inline fault_mode fault_mode_after(const fault_search *search)
{
    return search->possible.count ? FAULTS_UNREACHED : FAULTS_IMPOSSIBLE;
}
