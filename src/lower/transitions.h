/* A protocol as a list of transitions: guards and assignments, as expressions over its state.
 *
 * A transition is a chain of firings. Where the chains from a command are too many or go round in
 * circles, they are cut at *junctions*, each of which stands for a menu that a step goes on with.
 * Junction 0 is where steps begin and end, and only states there are states of the protocol. */
#pragma once

#include "circuit/circuit.h"
#include "lower/execute.h"
#include "protocol/dossier.h"

typedef struct {
    uint32_t from, to; /* junctions */
    const expr *guard; /* it implies that nothing faults */
    cell_terms changes;
    firing_vec firings; /* none where a step ends because its menu offers nothing */
} transition;

typedef enum {
    HAZARD_ERROR,
    HAZARD_GAP,
    HAZARD_OUTGROWN,
    HAZARD_MARK,
    HAZARD_DROPPED_MOVE, /* a veto that `is_move` */
} hazard_kind;

hazard_kind hazard_of_fault(const code_fault *fault);

/* What the last of some firings may meet. */
typedef struct {
    hazard_kind kind;
    encounter met;
    uint32_t from;
    firing_vec firings;
} hazard;

typedef VEC(const cell *) memory_vec;

typedef struct {
    const protocol *protocol;
    circuit *circuit;    /* it has the variables of the state cells, and no rules yet */
    index_vec addresses; /* by variable, for those */
    uint32_t *variables; /* by address; NO_VARIABLE for a cell that never changes */
    memory_vec starts;
    executor *executor; /* its cells hold the state; see it for an obstacle */

    VEC(transition) transitions;
    VEC(hazard) hazards;
    VEC(const menu *) junctions;
    const expr *has_step; /* at junction 0 */
} transition_table;

/* `starts` are the initial states. */
transition_table *tabulate_transitions(arena *arena, const dossier *of, memory_vec starts);
