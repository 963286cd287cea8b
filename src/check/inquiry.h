/* One call of `kripke_check`: its properties, and what is known of each so far. */
#pragma once

#include "check/model.h"
#include "engine/symbolic/symbolic.h"

/* One property to decide. */
typedef struct {
    struct inquiry *inquiry;
    const property *asked;
    outcome outcome; /* as the engine has it; not yet replayed */
    kripke_result *result;
    bool is_settled; /* the client has the result */
    char value_text[24];
} task;

typedef struct inquiry {
    kripke_model *model;
    budget *budget;
    const circuit *circuit;
    const kripke_check_options *options;
    arena *arena; /* lasts as long as the report */

    const property *properties; /* one for each task, and so are the results */
    task *tasks;
    kripke_result *results;
    size_t task_count, settled_count;
    task *current; /* whose turn it is, or NULL */
    double started, turn_started, progress_shown;

    arena *engine_arena;
    symbolic_engine *engine; /* NULL until the search for faults has ended */
} inquiry;

/* The whole flow of a check. What a stop leaves unsettled is for the caller to settle. */
void verify(inquiry *inquiry);

/* Runs a job that uses `inquiry->engine`, and returns STOP_NONE, STOP_ALLOWANCE or STOP_MEMORY. Any
 * other stop passes on. */
stop_reason inquiry_try(inquiry *inquiry, uint64_t allowance, job_function *job, void *argument);

/* Warns of what makes verdicts mean less than they seem to, and marks the vacuous ones. */
void examine_sanity(inquiry *inquiry, uint64_t allowance);
