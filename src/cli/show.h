/* Diagnostics and traces as text for people. */
#pragma once

#include "cli/terminal.h"
#include "kripke.h"

/* Prints on standard error those from `first` on; with `errors_only`, none of the warnings. */
void show_diagnostics(kripke_diagnostics diagnostics, size_t first, bool errors_only);

void show_trace(const screen *out, const kripke_trace *trace);

/* Part of a run whose first state has the number `base` and was shown before: what follows that.
 * Without times, a timed run shows only its zones. */
void show_continuation(const screen *out, const kripke_trace *trace, size_t base, bool with_times);

/* The values in the first state of `trace` whose names contain `part`, one to a line. Returns how
 * many there were. */
size_t show_values(const screen *out, const kripke_trace *trace, const char *part, bool with_times);

void show_choice(const screen *out, uint64_t number, const kripke_choice *choice);
