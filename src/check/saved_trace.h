/* What the saved traces of all forms share. */
#pragma once

#include <jansson.h>

#include "base/diagnostic.h"

typedef struct saved_trace {
    const json_t *json; /* it has an array of `steps` */
    const char *path;
    diagnostics *messages;
} saved_trace;

/* The trace that a JSON text is or, as `kripke_simulation_replay_text` describes, that it reports.
 * It lasts as long as the arena. */
saved_trace open_saved_trace(arena *arena, const source *text, const char *property,
                             diagnostics *messages);

bool saved_has_text(const json_t *object, const char *key, const char *text);

/* The loop of a trace with that many states, or KRIPKE_NO_LOOP. */
size_t saved_loop(const json_t *saved, size_t length, const char *path, diagnostics *messages);

__attribute__((format(printf, 5, 0))) _Noreturn void refuse_misfit(diagnostics *messages,
                                                                   span place, const char *path,
                                                                   size_t state, const char *format,
                                                                   va_list arguments);

void warn_of_saved_fault(diagnostics *messages);
