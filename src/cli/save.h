/* Saving traces, pages and certificates. Each function that returns false has said why. */
#pragma once

#include "kripke.h"

/* These replace the file whole, or leave it as it was. */
bool save_bytes(kripke_bytes contents, const char *path);
bool save_report_page(kripke_model *model, const char *path);
bool save_trace(const kripke_trace *trace, const char *path);

/* Saves each trace of the report if `pattern` has a {} for the number of its property, which is 0
 * for the run to an error or a dead end. Otherwise saves the first. */
bool save_report_traces(const kripke_report *report, const char *pattern);
bool save_report_certificates(const kripke_report *report, const char *pattern);
