/* What the answers of all engines have in common. */
#pragma once

#include "logic/formula.h"

#define NO_LOOP SIZE_MAX

/* A CTL formula has the given value at every position from `first` to `last`. The claims of a
 * trace say how it explains a verdict; replay checks those that have a `condition`. */
typedef struct {
    const formula *formula;
    bool value;
    size_t first, last;
} claim;

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_HOLDS,
    VERDICT_FAILS,
    VERDICT_ERROR, /* the property itself faults, in the last state or step of the trace */
    VERDICT_VALUE,
} verdict;
