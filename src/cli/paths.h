/* What the name of a file to save says. */
#pragma once

#include "kripke.h"

bool has_extension(const char *path, const char *extension);

/* Whether the extension names a format; if not, it says so. */
bool is_trace_path(const char *path);

/* KRIPKE_GRAPH_NONE, in silence, if the extension names no format of graphs. */
kripke_graph_format graph_format_of(const char *path);
bool is_picture_path(const char *path);

/* Likewise for AIGER files, and for counterexamples in that format. */
kripke_aiger_format aiger_format_of(const char *path);
bool is_smv_path(const char *path);
bool is_stimulus_path(const char *path);

bool is_page_path(const char *path);

/* With the number in place of a {}, for the caller to `free`; or NULL. */
char *numbered_path(const char *pattern, size_t number);

bool is_same_file(const char *first, const char *second);

/* Whether saving under `pattern`, with any number in place of a {}, leaves the file `input` alone.
 * If not, it says so. Either may be NULL. */
bool spares_input(const char *pattern, const char *input);
