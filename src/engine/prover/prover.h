/* The SAT engines on a circuit: invariants, LTL, and the CTL that is really one of those.
 *
 * Verdicts mean what they do in the BDD engine. Work is granted in amounts of effort, and goes on
 * from call to call. The prover only reads the circuit, so several may share one. */
#pragma once

#include "engine/prover/kept.h"
#include "engine/prover/question.h"
#include "evidence/fault_search.h"

typedef struct prover prover;

/* `options->suggestions` is for the prover to fill: it hands each proof on to the next. */
prover *prover_new(arena *arena, const circuit *circuit, const pursuit_options *options);

/* Looks for a run-time error of the circuit, with all methods. Returns whether that has ended. */
bool prover_find_fault(prover *engine, uint64_t effort, arena *results, fault_search *found);

/* All that follows needs the word of some engine that no run has a fault. */
void prover_trust(prover *engine, const fault_search *found);

/* Lets these properties share their work, once they are opened by these very addresses. Only the
 * first call counts. */
void prover_expect(prover *engine, const property *listed, size_t count);

typedef struct {
    pursuit_status status;
    unsigned method;
    outcome outcome;
    bool is_provisional; /* further calls lead to a shorter trace */

    const formula *refuted; /* the LTL formula that a lasso for a CTL property violates, or NULL */
    const schematic *witness_circuit; /* if one was wanted, and an invariant holds; or NULL */
    kept_variables kept;              /* by METHOD_CEGAR; in `results` */
} prover_answer;

typedef struct prover_case prover_case;

/* After a stop of the budget, a case is good only for closing its arena. */
prover_case *prover_open(prover *engine, arena *arena, const property *asked);

/* The trace is in `results`, and the rest of the answer lasts as long as the case. */
prover_answer prover_advance(prover_case *open, uint64_t effort, arena *results);

/* The bounded search has found no counterexample with fewer steps. */
uint32_t prover_least_steps(const prover_case *open);
