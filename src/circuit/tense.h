/* What the parts of a CTL* formula about a circuit need to know of a path. */
#pragma once

#include "circuit/circuit.h"

/* The first three are about what lies outside the formula's quantifiers. */
typedef struct {
    bool looks_ahead; /* it has a future operator */
    bool reads_step;  /* the inputs or the next state of the present position */
    bool is_tangled;  /* a past operator has a future one under it */
    bool has_tangled_quantifier;
    bool nests_tangled_quantifier; /* under a temporal operator or another quantifier */
} tense;

/* Set the first two fields and leave the rest zero. */
typedef struct {
    arena *arena;
    const circuit *circuit;
    map known;
} tense_survey;

tense tense_of(tense_survey *survey, const formula *of);

/* Whether a state and the path that led to it settle its value. */
static inline bool tense_is_state(tense of)
{
    return !of.looks_ahead && !of.reads_step;
}
