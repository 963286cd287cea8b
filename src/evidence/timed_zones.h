/* The zones of a run's visits. Actions are those of the state that the stage has visited. */
#pragma once

#include "evidence/timed_run.h"

/* Every valuation of that many clocks. */
zone zone_of_all(arena *arena, uint32_t size);

/* Frees the clocks whose bounds are too large to compute with. Returns whether there were any. */
bool zone_shed_large(zone of);

/* It has no action, and no delay yet. The stage visits its state. */
visit visit_at_start(arena *arena, const stage *on);

/* The valuations of `within` at which the action with this number can be taken. */
federation takeable_within(arena *arena, const stage *on, action_id id, zone within);

/* The zone that an action leads to from `taken`, where it can be taken. */
zone zone_after(arena *arena, const stage *on, zone taken, action_id action);

/* Whether the line meets the zone's bounds on differences of clocks, which no delay changes. */
bool timeline_passes(const timeline *line, zone of);

/* The delays of `within` after which it meets the zone's other bounds. */
delay_set timeline_inside(const timeline *line, zone of, delay_set within);

/* Takes the action of a visit, whose timeline this is, after its delay. The next visit has no
 * action, and no delay yet. */
visit visit_after(arena *arena, const timeline *line, const visit *left);
