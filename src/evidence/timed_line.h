/* The meaning of actions and predicates on one valuation, and on those that delays lead to from it.
 *
 * It takes the composer's constraints and does arithmetic on rationals. It uses no zones, so that
 * it can check what was found with them. */
#pragma once

#include "evidence/timed_delays.h"
#include "evidence/timed_stage.h"

typedef struct {
    rational time;
    const rational *clocks; /* by number, with clock 0 */
} instant;

instant instant_zero(arena *arena, const stage *on);
instant instant_reset(arena *arena, const stage *on, instant before, const arrival *next);

/* It lasts while the stage's composer stays at its state. Its sets live in its arena. */
typedef struct {
    arena *arena;
    const stage *stage;
    instant start;
    const bool *is_still; /* by clock */
    delay_set allowed;    /* by the invariant and urgency; empty if `start` breaks the invariant */
    mishap mishap;        /* the first that a predicate has met */
} timeline;

/* Visits the state. */
timeline timeline_new(arena *arena, const stage *on, const cell *state, instant start);

/* In `arena`, but for what it shares with the start. */
instant timeline_after(arena *arena, const timeline *line, rational delay);

/* The delays of `within` after which all the constraints hold. */
delay_set timeline_meeting(const timeline *line, const constraint *all, size_t count,
                           delay_set within);

/* Among them are all actions that are enabled after some delay. */
candidates timeline_candidates(const timeline *line);

/* The delays after which an action can be taken. */
delay_set timeline_takeable(const timeline *line, action_id id);

/* The delays after which no action can be taken, then or later. */
delay_set timeline_deadlocked(const timeline *line);

/* The delays of `within` after which the predicate has `value`. Where it faults, it has neither. */
delay_set timeline_where(timeline *line, const probe *asked, bool value, delay_set within);
