/* A protocol and some of its requirements as a circuit, and that circuit's traces as its runs. */
#pragma once

#include "evidence/protocol_player.h"
#include "evidence/protocol_run.h"
#include "evidence/trace.h"
#include "lower/wiring.h"

#define ANY_ALARM UINT32_MAX

typedef struct {
    hazard_kind kind;
    uint32_t mark; /* for HAZARD_MARK; or ANY_ALARM */
} hazard_class;

typedef struct {
    arena *arena;
    const protocol *protocol;
    const char *obstacle; /* why there is no circuit, or NULL */
    wiring *wiring;
    wired_requirement *wired; /* by requirement */

    memory_vec starts;
    VEC(firing_vec) start_chains; /* by start */
    VEC(hazard) start_hazards;    /* these are sure to be met */
} protocol_circuit;

protocol_circuit *encode_protocol(arena *arena, const protocol *of, const requirement *const *asked,
                                  size_t count, bool weak_fairness, bool is_functional);

/* The states of the circuit from which one is met. */
const expr *encoding_hazards(const protocol_circuit *of, hazard_class wanted);

/* One that is met before there is a state, or NULL. */
const hazard *encoding_start_hazard(const protocol_circuit *of, hazard_class wanted);

/* One that is met from the last state of the trace, which has one. */
const hazard *encoding_last_hazard(const protocol_circuit *of, const trace *shown,
                                   hazard_class wanted);

/* Cuts the trace at the first state where the condition holds, if there is one. */
bool encoding_cut_at(const protocol_circuit *of, trace *shown, const expr *condition);

/* Either may be NULL: `shown` for a hazard at the start, and `last` for a run that meets none. */
protocol_run *encoding_run(const protocol_circuit *of, arena *results, const trace *shown,
                           const hazard *last);
