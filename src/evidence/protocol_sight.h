/* What can be seen of a protocol's state, as a player finds it. */
#pragma once

#include "evidence/protocol_player.h"

#define NO_ACTION_TAKEN UINT32_MAX

/* What the steps from a state do between them. */
typedef struct {
    bool *has_action; /* by action */
    bool *can_move;   /* by actor: it takes part in some step */
    bool *is_owed;    /* by actor: weak fairness counts it as enabled */
    bool has_step;
    bool has_change; /* some step does not lead to the same state */
} prospects;

prospects player_prospects(player *of, arena *arena);

/* Whether this is a deadlock in the sense of REQUIRE_NO_DEADLOCK. */
bool player_is_deadlocked(player *of);

/* Whether an actor is there, and away from an end. */
bool player_is_waiting(const player *of, uint32_t actor);

/* Sets the values of the propositions that `is_read`, where the step has the action `taken`.
 * Returns the first fault, if there is any. */
mishap player_observe(player *of, const bool *is_read, uint32_t taken, bool *values);

typedef struct {
    VEC(chain) chains;
    bool has_step;              /* whatever the condition */
    const code_fault *outgrown; /* if set, the list is of no use */
} steps_ahead;

/* The steps from the state. With a condition, only those after which it holds; what it asks of the
 * action is asked of that step. */
steps_ahead player_list_steps(player *of, arena *arena, const expr *condition);
