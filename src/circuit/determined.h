/* Variables whose value follows from the rest of the state. */
#pragma once

#include "circuit/circuit.h"

/* By variable: the value that an invariant assignment gives it, or NULL. */
const expr **assigned_values(arena *arena, const circuit *circuit);

/* Adds a value for each unassigned flag that an invariant constraint equates with a condition, as
 * long as no value then depends on itself. A step assignment still may, through one of these. */
void add_equated_values(budget *budget, const circuit *circuit, const expr **values);
