/* From runs of a network's protocol to the composer's actions. */
#pragma once

#include "evidence/protocol_replay.h"
#include "evidence/timed_path.h"
#include "evidence/timed_stage.h"
#include "lower/queries.h"

/* The part of a run that shows the answer to a query. */
timed_path *path_of_query(arena *arena, const stage *on, const untimed *lowered,
                          const lowered_query *asked, const replayed_run *run);

/* All of a run. NULL if it ends in a run-time error that only the protocol has. */
timed_path *path_of_run(arena *arena, const stage *on, const untimed *lowered,
                        const protocol_run *run);
