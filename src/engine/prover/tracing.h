/* From a run of a schematic to a trace of the circuit that it encodes. */
#pragma once

#include "circuit/encode.h"
#include "evidence/trace.h"

trace *trace_of_run(arena *results, const encoding *encoded, const schematic_run *found);
