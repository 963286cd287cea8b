/* Circuits as a form. A property means a `property`, and a condition is an `expr`. */
#pragma once

#include "check/form.h"
#include "circuit/circuit.h"

typedef struct {
    circuit *circuit;
    const variable_order *order; /* or NULL */
} circuit_system;

extern const form CIRCUIT_FORM;
extern const simulation_calls CIRCUIT_SIMULATION;
