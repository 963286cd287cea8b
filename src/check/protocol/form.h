/* Protocols as a form. The system is a `protocol`, a property means a `requirement`, and a
 * condition is an `expr` over the protocol's vocabulary. */
#pragma once

#include "check/form.h"
#include "lang/temporal.h"
#include "protocol/protocol.h"

#define EXPLICIT_ENGINE "explicit"

extern const form PROTOCOL_FORM;
extern const simulation_calls PROTOCOL_SIMULATION;

/* For `read` and `outgrow`: the protocol, which lives in `model->loaded.arena`, becomes the model's
 * system, and its requirements replace the model's properties. */
void protocol_install(kripke_model *model, protocol *read);

/* For `read`: refuses a file of queries and a variable order. `kind` is such as "a Murphi model".
 */
void protocol_refuse_extra_files(kripke_model *model, const kripke_load_options *options,
                                 const char *kind);

/* For `read_property`: all of `text` as a formula. Of the host, only `context` and the two
 * functions need be set. The result is not yet marked `is_symmetric`. */
requirement protocol_read_formula(kripke_model *model, temporal_host host, const source *text);

/* The same for a model of another form, which also sets the host's vocabulary and actions. */
requirement requirement_of_formula(kripke_model *model, temporal_host host, const source *text);

/* It keeps a copy. */
stated_property protocol_state_requirement(kripke_model *model, requirement meant);
