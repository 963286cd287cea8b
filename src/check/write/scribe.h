/* Writing JSON a piece at a time, so that a long trace is never in memory twice. */
#pragma once

#include <jansson.h>

#include "kripke.h"

/* Jansson's setters take NULL for either side and fail, so one flag covers a whole document. */
typedef struct {
    FILE *stream;
    bool failed;
} scribe;

/* JSON is UTF-8, and paths and sources need not be: such a text keeps only its ASCII. */
json_t *scribe_text(const char *text);

void scribe_set(scribe *by, json_t *object, const char *key, json_t *value);
void scribe_set_number(scribe *by, json_t *object, const char *key, size_t number);

/* These leave the keys out if there is no text, or no place. */
void scribe_set_text(scribe *by, json_t *object, const char *key, const char *text);
void scribe_set_place(scribe *by, json_t *object, kripke_place place);

/* Also the `end_column`, before which the place ends. */
void scribe_set_stretch(scribe *by, json_t *object, kripke_place place);

json_t *scribe_property(scribe *by, const kripke_property *told);

/* Returns the value. */
json_t *scribe_append(scribe *by, json_t *array, json_t *value);

/* Writes `before` and an object that has members, but for its closing brace. Frees the object. */
void scribe_open(scribe *by, const char *before, json_t *object);

/* Those with this role. But for KRIPKE_STATE, it leaves the key out if there are none. */
void scribe_set_bindings(scribe *by, json_t *step, const char *key, kripke_bindings bindings,
                         kripke_role role);

json_t *scribe_move(scribe *by, const kripke_move *move, bool with_edge);
json_t *scribe_step(scribe *by, const kripke_step *step);
json_t *scribe_trace_heading(scribe *by, const kripke_trace *trace); /* all but the steps */
void scribe_trace(scribe *by, const kripke_trace *trace);

/* Adds `errors` and `warnings` to the open object. */
void scribe_diagnostics(scribe *by, const kripke_report *report);

/* Ends the document, and says whether all of it was written. */
bool scribe_finish(scribe *by);
