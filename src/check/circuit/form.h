/* Circuits as a form. A property means a `property`, and a condition is an `expr`. */
#pragma once

#include "check/form.h"
#include "circuit/circuit.h"

typedef struct {
    circuit *circuit;
    const variable_order *order;       /* or NULL */
    const struct aiger_design *design; /* that the circuit was read from, or NULL */
    bool shows_all_definitions;        /* in the traces of properties */
    struct handover *handover;         /* from one check to the next, or NULL */
} circuit_system;

stated_property state_property(const property *meant);

extern const form CIRCUIT_FORM;
extern const simulation_calls CIRCUIT_SIMULATION;
