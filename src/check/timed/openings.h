/* The steps that a simulation of a timed network can take from a state. */
#pragma once

#include "evidence/timed_run.h"

/* An action, and when it can be taken: after some delays, or else in a convex part of the zone. */
typedef struct {
    action_id action;
    delay_set delays;
    zone part;
} opening;

typedef struct {
    const stage *stage;
    const visit *from; /* its delay is what has passed so far */
    bool is_concrete;
    timeline line; /* if concrete */
    candidates tried;
    VEC(opening) all;
} openings;

/* They last while the stage's composer stays at the state. */
openings openings_from(arena *arena, const stage *on, const visit *from, bool is_concrete);

/* The run-time error that the step meets, if any. */
mishap opening_fault(const openings *of, const opening *taken);

/* Where it leads, if it does not fault. `delay` is for concrete steps, and only those give times.
 */
visit opening_target(arena *arena, const openings *of, const opening *taken, rational delay);

/* Whether the stage's one query has its goal at some moment of the visit. */
bool visit_may_satisfy(arena *arena, const stage *condition, const visit *tried);
