/* The reachable states of a circuit, one by one. */
#pragma once

#include "check/circuit/form.h"

/* Conditions that read inputs or the next state. */
typedef VEC(const expr *) step_conditions;

/* Every step is silent, unless there are conditions: then the name of its action has a `0` or a `1`
 * for the value of each. A model with processes has them as its actors. */
graph *unfold_circuit_steps(kripke_model *model, arena *arena, const unfold_request *request,
                            const step_conditions *conditions);

graph *unfold_circuit(kripke_model *model, arena *arena, const unfold_request *request);
