/* A run of a timed network, with exact delays. */
#pragma once

#include "evidence/timed_line.h"
#include "evidence/timed_path.h"

/* A stay in one discrete state, and the action that ends it. */
typedef struct {
    const cell *state;
    action_id action;
    instant entered;
    rational delay;

    /* Valuations that the actions so far can lead to here, this visit's among them. It has no
     * `bounds` from where a clock has stood still, or has outgrown what a zone can hold. */
    zone zone;
} visit;

typedef VEC(visit) visit_vec;

typedef enum {
    PACE_UNKNOWN,
    PACE_DIVERGENT, /* time can pass without bound as the loop goes round */
    PACE_ZENO,
} loop_pace;

/* Its last visit has an action only if that faults or closes the loop. The loop comes back to the
 * discrete state: it is the clocks, and so the delays, that may differ from round to round. */
typedef struct {
    visit_vec visits;
    ending ending;
    size_t trigger;         /* for leads-to, the visit in which the region begins; */
    rational trigger_delay; /* and how long after its start. NULL for other queries */
    size_t loop;
    bool loop_is_partial; /* cells that cannot matter do not repeat */
    loop_pace pace;
} timed_run;

static inline bool ending_has_region(ending of)
{
    return of == ENDING_IDLE || of == ENDING_STUCK || of == ENDING_LOOP;
}
