/* What kripke/inspect.h asks of a network. All of it lives in the narrator's arena. */
#pragma once

#include "check/inspect/legend.h"
#include "check/inspect/obstacles.h"
#include "check/timed/narrate.h"
#include "check/timed/openings.h"

/* It reads the memory of the stage's composer. */
legend network_legend(const narrator *of);

static inline const kripke_signal *clock_signal(const narrator *of, uint32_t clock)
{
    const network *model = of->stage->network;
    return &of->signals[model->processes.count + model->variables.count + clock - 1];
}

/* Gives the selections of an offer their values. */
void choose_selections(const network *of, const offer *made, walker *in);

/* The stage is at the state that the openings leave. */
void find_network_obstacles(const narrator *by, const openings *enabled, obstacle_page *page);

/* Of an action of the state that the stage has visited. */
kripke_dissection dissect_action(const narrator *by, action_id id);

/* The trace that was told of a run, and the values that bear out the answer to the query. */
const kripke_trace *blame_timed_trace(const narrator *by, const staged_query *asked,
                                      const timed_run *run, const kripke_trace *told);
