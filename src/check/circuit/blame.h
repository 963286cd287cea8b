/* Why a state has no step, or a circuit no initial state. */
#pragma once

#include "circuit/circuit.h"

/* The place of the first constraint that, with those before it, leaves no step from `from`; or no
 * initial state, if that is NULL. No place if finding it takes too long. */
span blame_constraint(budget *budget, const circuit *circuit, const uint64_t *from);
