/* Turns a sequence of keys into a run of the protocol itself: finds the commands between them, and
 * undoes the renamings of symmetry. */
#pragma once

#include "engine/search/sweep.h"

typedef struct tracer tracer;

/* The run goes into `results`. */
tracer *tracer_new(arena *scratch, arena *results, const plan *by);

/* Chooses among the steps between two states, by `chain`: the higher the better. */
typedef struct {
    unsigned (*score)(const expander *from, const void *context); /* NULL for any */
    const void *context;
} preference;

/* Adds a step to this state, or makes it the initial one. Returns false if the run stays for ever
 * where it is instead, having no step at all. */
bool tracer_follow(tracer *of, const uint32_t *key, preference preferred);

/* Follows the states of a sweep, up to this one. If they repeat a state that has no step, the run
 * ends stopped there. */
void tracer_reach(tracer *of, sweep *in, uint32_t state);

/* Ends the run with a step that has an incident of this kind. */
typedef bool incident_test(const protocol *of, incident met, uint32_t detail);
void tracer_meet(tracer *of, incident_test *is_wanted, uint32_t detail);

/* The run so far, for the caller to complete. */
protocol_run *tracer_run(const tracer *of);
