/* Graphs as a form. The system is a `graph_system`, a property means a `requirement` with a
 * formula, and a condition is an `expr` over the system's vocabulary. */
#pragma once

#include "check/form.h"
#include "lang/temporal.h"

typedef struct {
    const graph *graph;
    vocabulary *vocabulary;
    diagnostics *messages;
} graph_system;

extern const form GRAPH_FORM;
extern const simulation_calls GRAPH_SIMULATION;

/* Its conditions are the graph's labels: by name, or in quotes. */
temporal_host graph_host(graph_system *of);

/* `action` is that of the step in question, or NO_ACTION. `values` is room for one of each
 * proposition. */
bool graph_satisfies(const graph_system *of, const expr *condition, uint32_t state, uint32_t action,
                     bool *values);

#define NO_ACTION UINT32_MAX
