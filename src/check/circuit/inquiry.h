/* One check of a circuit: its properties, and what is known of each so far. */
#pragma once

#include "check/circuit/form.h"
#include "check/docket.h"
#include "engine/prover/pursuit.h"
#include "engine/symbolic/symbolic.h"

/* What a result has beside its verdict. Any may be NULL. */
typedef struct {
    const kripke_trace *trace;
    const char *reason;
    kripke_bytes stimulus, certificate;
} replayed;

/* One property to decide. */
typedef struct task {
    const property *asked;
    kripke_result *result;
    outcome outcome;        /* as far as an engine has come */
    atomic_bool is_settled; /* the result is final */
    replayed provisional;   /* a counterexample to show if no shorter one is found in time */
    char value_text[24];
    bool suits_sat;      /* the SAT engines can take it */
    bool is_left_to_sat; /* the BDD engine will not, or has run out of memory */

    uint64_t least_steps; /* that a counterexample needs, by a bounded search outside any race */
    bool looks_back;      /* so a lasso may have to go round several times for that search */
    char reason_text[128];

    uint64_t allowance; /* for its next turn */
    unsigned worker_count;
    struct task *next_waiting;
    double race_started;       /* when the lead first joined a helper on it, or 0 */
    atomic_bool is_taken_over; /* by the lead, so that helpers leave it */
} task;

/* One thread's engine. */
typedef struct {
    struct inquiry *inquiry;
    budget *budget;
    arena *results; /* lasts as long as the report */
    arena *engine_arena;
    symbolic_engine *engine; /* NULL until the search for faults has ended */
    bool is_seeking_faults;
    task *current; /* whose turn it is, or NULL */
} worker;

typedef struct inquiry {
    docket *docket; /* its lock guards the tasks too */
    kripke_model *model;
    budget *budget;
    const circuit *circuit;
    const kripke_check_options *options;
    arena *arena; /* lasts as long as the report */

    unsigned threads;
    bool uses_bdds;
    bool favours_sat; /* in the race */
    pursuit_options sat_options;
    symbolic_options engine_options;

    fault_search faults; /* from whichever engine has ended its search first */
    atomic_bool has_faults;

    worker lead; /* on the model's own budget; all but deciding properties is its job alone */

    task *tasks;
    kripke_result *results; /* one for each task */
    size_t task_count;
} inquiry;

/* Warns of what makes verdicts mean less than they seem to, and marks the vacuous ones. */
void examine_sanity(inquiry *inquiry, uint64_t allowance);
