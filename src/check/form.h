/* The seam between the public calls and what they act on. A language reads text into a form, such
 * as a circuit or a timed network, and the form checks and simulates it. What passes between those
 * two is opaque here. */
#pragma once

#include "base/source.h"
#include "kripke.h"

typedef struct docket docket;
typedef struct simulation_calls simulation_calls;

typedef struct {
    const char *engine; /* as `--engine` and results name it */

    /* Settles every result. Those that a stop leaves open become unknown. */
    void (*verify)(docket *asked);

    const simulation_calls *simulation;
} form;

typedef struct {
    kripke_property shown;
    const void *meaning;
} stated_property;

/* What it reads lives as long as the model. */
typedef struct {
    const char *name;
    const char *const *extensions; /* ended by NULL */
    const form *form;

    /* Sets the model's `syntax` and `system`, and adds its properties. */
    void (*read)(kripke_model *model, const source *text, const kripke_load_options *options);
    stated_property (*read_property)(kripke_model *model, const source *text);
    const void *(*read_condition)(kripke_model *model, const source *text);
} language;

extern const language SMV_LANGUAGE, UPPAAL_LANGUAGE;
