/* One question about a schematic, put to the SAT engines by turns.
 *
 * They work on its cone and, once equal signals have been found, on what is left without those. An
 * answer is always in the terms of the schematic itself, and a proof has been checked there. */
#pragma once

#include "evidence/certificate.h"

enum {
    METHOD_BMC = 1,
    METHOD_INDUCTION = 2, /* with a bounded search for its base */
    METHOD_IC3 = 4,
    ALL_METHODS = 7,
};

typedef enum {
    SHORTEN_IF_CHEAP,
    SHORTEN_NEVER,
    SHORTEN_ALL_BUT_LASSOS, /* and those if it is cheap */
    SHORTEN_ALWAYS,
} shortening;

typedef struct {
    unsigned methods;
    uint64_t most_steps; /* for the bounded search and induction; UINT64_MAX for no bound */
    size_t most_bytes;   /* for each of those two, or 0 */
    bool no_reductions;
    bool wants_witness_circuit; /* so a proof must not need simple paths */
    shortening shortening;      /* of a run that IC3 has found */
    bit_cube_vec suggestions;   /* for IC3 */
} pursuit_options;

typedef enum {
    PURSUIT_OPEN,
    PURSUIT_FOUND,
    PURSUIT_NONE_EXISTS,
    PURSUIT_BOUND_REACHED,
    PURSUIT_MEMORY_SPENT,
} pursuit_status;

typedef struct {
    pursuit_status status;
    unsigned method;     /* that has answered */
    schematic_run run;   /* with all latches filled in; it is bad only at its end */
    certificate proof;   /* for a lasso, it is about an extension of the schematic */
    bool is_provisional; /* further calls go on to make the run a shortest one */
} pursuit_answer;

typedef struct pursuit pursuit;

pursuit *pursuit_new(arena *arena, const schematic *machine, const pursuit_options *options);

/* Works for about that much effort, or for longer where a step cannot be put off, and goes on from
 * there when it is called again. After a stop of the budget it cannot. */
const pursuit_answer *pursuit_advance(pursuit *chase, uint64_t effort);

/* No run with fewer steps answers the question, as far as the bounded search has shown. */
uint32_t pursuit_least_steps(const pursuit *chase);
