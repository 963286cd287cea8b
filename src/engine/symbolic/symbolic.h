/* The BDD engine: CTL*, invariants and computations on a circuit, under fairness.
 *
 * Any call may be stopped by the budget. The engine stays usable and keeps what it had learnt, so
 * asking again with more effort goes on from there. It only reads the circuit and its pool, so
 * engines on several threads may share one. Answers are allocated in the `results` arena. */
#pragma once

#include "evidence/fault_search.h"

typedef struct symbolic_engine symbolic_engine;

typedef struct {
    bool no_reductions;          /* check every property on the whole circuit */
    const variable_order *order; /* the order to start from, or NULL */
    const property *properties;  /* those that will be asked, so that they can share work */
    size_t property_count;
} symbolic_options;

/* The phase of its progress in which arithmetic that diagrams cannot hold shows itself. */
extern const char BUILDING_RELATION[];

/* The engine lives in `arena`, and spends that arena's budget. */
symbolic_engine *symbolic_new(arena *arena, const circuit *circuit,
                              const symbolic_options *options);

/* Looks for a run-time error of the circuit. Everything below requires that this has ended, and
 * found no trace. */
fault_search symbolic_find_fault(symbolic_engine *engine, arena *results);

/* Takes the word of another search instead. */
void symbolic_trust(symbolic_engine *engine, const fault_search *found);

/* Replaces `options.properties`, once the faults are known. */
void symbolic_expect(symbolic_engine *engine, const property *properties, size_t count);

typedef struct {
    bool counterexample;
    bool witness; /* of a CTL property that holds, where a path can show any of it */
} trace_wishes;

/* Sets `answer->verdict` as soon as it is known, so it survives a stop during the search for the
 * trace. The property need not be one of `options.properties`. */
void symbolic_check(symbolic_engine *engine, const property *asked, trace_wishes wishes,
                    arena *results, outcome *answer);

bool symbolic_has_initial_state(symbolic_engine *engine);

/* Whether an infinite fair path starts in some initial state. */
bool symbolic_has_fair_path(symbolic_engine *engine);

/* A shortest run to a state with no successor, or NULL. */
trace *symbolic_find_dead_end(symbolic_engine *engine, arena *results);

/* The most states on a shortest run of the whole circuit. */
uint64_t symbolic_diameter(symbolic_engine *engine);

/* The number of reachable states of the whole circuit, in decimal. */
const char *symbolic_count_states(symbolic_engine *engine, arena *results);
