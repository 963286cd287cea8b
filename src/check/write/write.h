/* The formats of a trace. Each returns false if the stream or the memory fails. */
#pragma once

#include "kripke.h"

/* What marks a JSON trace. Every later release must open every earlier version. */
#define TRACE_FORMAT "kripke-trace"

enum {
    TRACE_VERSION = 1
};

bool write_json_trace(const kripke_trace *trace, FILE *stream);
bool write_itf_trace(const kripke_trace *trace, FILE *stream);
bool write_vcd_trace(const kripke_trace *trace, FILE *stream);
