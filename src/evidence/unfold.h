/* From a run of a netlist to a trace of the whole circuit. */
#pragma once

#include "circuit/netlist.h"
#include "evidence/trace.h"

/* Each position gives a value to every bit of the netlist, and its starter bits count at the first.
 * `loop` is as in a trace. */
typedef struct {
    VEC(bool *) positions;
    size_t loop;
} bit_run;

/* Variables outside the cone follow their assignments. A loop is gone round until they repeat too,
 * so the trace starts with the positions of `run` but may be longer. */
trace *unfold_run(arena *results, const netlist *of, const bit_run *run);
