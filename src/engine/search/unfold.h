/* The graph of a protocol, from a job's sweep. */
#pragma once

#include "engine/search/job.h"
#include "evidence/graph_path.h"

enum {
    SAW_LABEL_ERROR = COMMON_SIGHTINGS, /* the code of a label faults */
};

/* Sets the job's sweep and `inner`. With `keeps_all`, the states are those of the protocol itself.
 */
void unfold_begin(job *own, const protocol_label *labels, size_t count, bool keeps_all);

/* Once the sweep is complete, and has met no fault. It lives in the job's arena. */
graph *unfold_graph(job *own);

protocol_run *unfold_path(job *own, const graph_path *path);
