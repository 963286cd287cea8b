/* Saving traces. Each function that returns false has said why. */
#pragma once

#include "kripke.h"

/* Whether the extension names a format. */
bool is_trace_path(const char *path);

/* Replaces the file whole, or leaves it as it was. */
bool save_trace(const kripke_trace *trace, const char *path);

/* Saves each trace of the report if `pattern` has a {} for the number of its property, which is 0
 * for the run to an error or a dead end. Otherwise saves the first. */
bool save_report_traces(const kripke_report *report, const char *pattern);
