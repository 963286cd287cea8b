/* The zones of a run's visits. Each needs the stage to have visited the state that it starts in. */
#pragma once

#include "evidence/timed_run.h"

/* Frees the clocks whose bounds are too large to compute with. Returns whether there were any. */
bool zone_shed_large(zone of);

/* The zone of the first visit. */
zone zone_at_start(arena *arena, const stage *on);

/* The valuations of `within` at which the action with this number can be taken. */
federation takeable_within(arena *arena, const stage *on, uint32_t number, zone within);

/* The zone that an action leads to from `taken`, where it can be taken. */
zone zone_after(arena *arena, const stage *on, zone taken, uint32_t action);

/* The delays of the line after which it is in the zone. */
delay_set timeline_inside(const timeline *line, zone of, delay_set within);

/* Takes the action of a visit, whose timeline this is, after its delay. The next visit has no
 * action, and no delay yet. */
visit visit_after(arena *arena, const timeline *line, const visit *left);
