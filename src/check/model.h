/* What stands behind a `kripke_model`, and how a public call is run. */
#pragma once

#include "base/diagnostic.h"
#include "circuit/circuit.h"
#include "kripke.h"

/* What one call hands back to the client. It lasts until the next call through the same outlet. */
typedef struct {
    arena *arena;
    VEC(kripke_diagnostic) diagnostics;
} outlet;

/* A front end. `read` sets the model's `syntax` and `circuit`. */
typedef struct {
    const char *name;
    const char *const *extensions; /* ended by NULL */
    void (*read)(kripke_model *model, const source *text, const kripke_load_options *options);
    property (*read_property)(kripke_model *model, const source *text);
    const expr *(*read_condition)(kripke_model *model, const source *text);
} language;

struct kripke_model {
    limits limits;
    budget budget;
    diagnostics messages; /* of the running call, and not yet in its outlet */
    outlet *running;

    outlet loaded;            /* its arena holds the model itself */
    const language *language; /* NULL until a load has succeeded */
    void *syntax;
    circuit *circuit;
    const variable_order *order; /* or NULL */
    const kripke_property *properties;

    outlet checked;
    kripke_report report;
};

/* Empties `results`, and runs `job` on the model's budget with a fresh arena there. */
stop_reason model_run(kripke_model *model, outlet *results, job_function *job, void *argument);

/* Gives the latest error or warning the run that leads to it. */
void model_attach_trace(kripke_model *model, const kripke_trace *trace);

void outlet_close(outlet *closed);
kripke_diagnostics outlet_diagnostics(const outlet *read);

kripke_status status_of(stop_reason reason);

/* Why something was left undone, such as "the time limit was reached". */
const char *stop_text(stop_reason reason);

kripke_place public_place(span place);
kripke_property public_property(const property *shown, size_t number);
