/* What stands behind a `kripke_model`, and how a public call is run. */
#pragma once

#include "base/diagnostic.h"
#include "base/files.h"
#include "check/form.h"

/* What one call hands back to the client. It lasts until the next call through the same outlet. */
typedef struct {
    arena *arena;
    VEC(kripke_diagnostic) diagnostics;
    bool is_starved; /* there was no memory even for those */
} outlet;

struct kripke_model {
    limits limits;
    budget budget;
    file_access files;
    diagnostics messages; /* of the running call, and not yet in its outlet */
    outlet *running;

    outlet loaded;            /* its arena holds the model itself */
    const language *language; /* NULL until a load has succeeded */
    const char *queries_path; /* of the file that has replaced its own properties, or NULL */
    uint64_t loading_hash;    /* of the options that it was loaded with */
    void *syntax;
    void *system; /* in the terms of the language's form */
    VEC(kripke_property) properties;
    VEC(const void *) meanings;    /* of the properties */
    const kripke_outline *outline; /* NULL until it is needed */

    outlet checked;
    kripke_report report;
};

/* Empties `results`, and runs `job` on the model's budget with a fresh arena there. */
stop_reason model_run(kripke_model *model, outlet *results, job_function *job, void *argument);

/* The same for a call whose diagnostics begin a new report. */
stop_reason model_run_reported(kripke_model *model, job_function *job, void *argument);

/* For a language's `read`. */
void model_add_property(kripke_model *model, stated_property added);

/* Of the loaded model, and within a call. */
const kripke_outline *model_outline(kripke_model *model);

/* Has the language make a better guess, and keeps quiet about what it has said before. */
void model_outgrow(kripke_model *model, const code_fault *fault);

/* Moves the messages of the running call into its outlet. */
void model_publish_messages(kripke_model *model);

/* Gives the latest error or warning the run that leads to it. */
void model_attach_trace(kripke_model *model, const kripke_trace *trace);

void outlet_close(outlet *closed);
kripke_diagnostics outlet_diagnostics(const outlet *read);

kripke_status status_of(stop_reason reason);

/* Why something was left undone, such as "the time limit was reached". */
const char *stop_text(stop_reason reason);

kripke_place public_place(span place);

/* Such as "division by zero, at model.smv:3:7". */
const char *placed_text(arena *arena, const char *text, span place);
