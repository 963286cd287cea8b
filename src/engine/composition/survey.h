/* What the files behind `ensemble_explore` share.
 *
 * Each command is tried in every combination of the states, found so far, of the components that it
 * touches. Turns that look alike from outside their actor's component get one label there. */
#pragma once

#include "engine/composition/ensemble.h"

typedef struct {
    uint32_t member, before, after;
} change;

/* All that others can see of a turn. Its changes follow it in a key. */
typedef struct {
    uint32_t actor, from, to, action;
    uint32_t faults, alarms;
} turn_face;

typedef struct {
    turn_face face;
    const change *changes; /* in components other than the actor's */
    size_t change_count;
    uint32_t label;
    const command *opening;
} gesture;

typedef struct {
    uint32_t source, label, target;
    const turn *turn;
} found_edge;

typedef struct {
    name_table labels; /* by the key of a gesture, or by a change; counted from 0 here */
    VEC(found_edge) edges;
} draft;

typedef struct {
    arena *arena, *scratch;
    ensemble *made;
    draft *drafts; /* by component */
    VEC(gesture) gestures;
    uint32_t junction_count;
} survey;

/* It may set the ensemble's obstacle. */
void survey_turns(survey *all);
