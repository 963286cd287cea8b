/* Timed networks as a form. The system is a `network`, a property means a `query`, and a condition
 * is a `predicate`. */
#pragma once

#include "check/form.h"

extern const form TIMED_FORM;
extern const simulation_calls TIMED_SIMULATION;

graph *unfold_network(kripke_model *model, arena *arena, const unfold_request *request);
bool network_has_clocks(const kripke_model *model);
