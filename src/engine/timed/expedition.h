/* One exploration under one abstraction, for all the queries that it can serve. */
#pragma once

#include "engine/timed/question.h"

typedef struct expedition {
    VEC(question *) questions;
    abstraction abstraction;
    bool keeps_time;    /* to find the earliest goal, of its one query */
    bool counts_states; /* or finds the uses of edges, so it goes on to the end */

    arena *arena; /* from its first turn until it is closed */
    struct expedition_inner *inner;
} expedition;

/* Goes on for about `effort`. Returns whether it has ended. A measurement may then be unanswered,
 * with a wider horizon for another expedition. It may also disown a query that it cannot decide.
 * With a fleet it ends its turn early when a checkpoint is due, or to set the workspace's `stop`.
 */
bool expedition_advance(expedition *of, workspace *check, uint64_t effort);

/* Makes it begin again, if the queries that are left allow far more symmetry than it uses. */
void expedition_reconsider(expedition *of, workspace *check);

/* Does nothing if it has not set out, or hunts. */
void expedition_save(expedition *of, const workspace *check);

void expedition_close(expedition *of, workspace *check);
