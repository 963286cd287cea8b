/* From runs and rulings of a circuit to the names and words that a client sees. */
#pragma once

#include "base/diagnostic.h"
#include "check/telling.h"
#include "evidence/referee.h"
#include "evidence/trace.h"
#include "kripke.h"

typedef struct {
    const definition *items;
    size_t count;
} definition_list;

/* The definitions that a property names and, up to a readable number, those that they name. */
definition_list definitions_near(arena *arena, const circuit *circuit, const property *asked);

/* A signal for each variable, by its index, and then one for each definition. */
const kripke_signal *narrate_signals(arena *arena, referee *referee, definition_list shown);

kripke_bindings narrate_inputs(arena *arena, const circuit *circuit, const kripke_signal *signals,
                               const uint64_t *valuation);

/* The state variables that differ from `before`, which may be NULL. Those whose assignment faulted
 * in the referee's latest ruling have no value. */
kripke_bindings narrate_faulty_changes(arena *arena, const referee *referee,
                                       const kripke_signal *signals, const uint64_t *before,
                                       const uint64_t *after);

/* `ends_in_fault` says that the referee's latest ruling was a fault on the last step of `run`. */
const kripke_trace *narrate_trace(arena *arena, referee *referee, const trace *run,
                                  definition_list shown, bool ends_in_fault);

/* The cause of a RULING_FAULT, such as "division by zero". */
const char *narrate_fault(arena *arena, const circuit *circuit, const ruling *fault);

/* Records a RULING_FAULT as an error. */
void diagnose_fault(diagnostics *messages, const circuit *circuit, const ruling *fault);
