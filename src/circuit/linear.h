/* The properties that one run can refute. */
#pragma once

#include "circuit/circuit.h"

/* An LTL formula that holds of the same circuits as an LTL or CTL property, or NULL if none is
 * known. For CTL it knows the fragment in which every choice is settled by the present state
 * (Maidl). */
const formula *linear_formula(arena *arena, const property *asked);

/* If the formula says that a condition always has one value, that part of it; otherwise NULL. */
const formula *invariant_part(const formula *linear, bool *value);

/* Whether any of its conditions has a value only on a step. */
bool linear_reads_steps(arena *scratch, const circuit *circuit, const formula *linear);
