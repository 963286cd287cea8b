/* A rival of the BDD engine: some of the SAT methods, with a budget of their own, going round the
 * properties that they can take. It settles those that it decides first. */
#pragma once

#include "check/circuit/inquiry.h"
#include "engine/prover/prover.h"

typedef struct {
    arena *arena;
    prover_case *open; /* or NULL */
    uint64_t spent;
    double seconds;
    bool has_lacked_memory, is_given_up;
    stop_reason obstacle; /* why it is given up; STOP_NONE for the bound */
} attempt;

typedef struct {
    budget budget;
    worker worker; /* for its results and its current task; it has no BDD engine */
    pursuit_options options;
    bool seeks_faults;

    arena *arena;
    prover *engine;
    attempt *attempts; /* by task */
    size_t cursor, open_count;
    atomic_bool is_done;
    stop_reason reason; /* that has ended it early */
} rival;

/* Set the budget's `on_poll` afterwards. The rival lasts as long as the inquiry's arena. */
rival *rival_new(inquiry *inquiry, const pursuit_options *options, bool seeks_faults);

/* Takes one turn, on whichever thread, or sets `is_done`. Returns false if it can only wait for the
 * search for faults. It never stops the caller's budget. */
bool rival_take_turn(rival *runner);

/* Frees all but its results. */
void rival_retire(rival *runner);

const char *method_name(unsigned methods);
