/* A counterexample or witness, as it grows by one quantifier after another. */
#pragma once

#include "engine/label/quest.h"

/* Set the first two fields and leave the rest zero. */
typedef struct {
    labeller *with;
    arena *arena;
    index_vec states, steps; /* by position on the board; a finite one has a state more */
    bool has_loop;
    size_t loop;
    VEC(claim) claims;
    graph_argument argument;
} story;

/* Begins with a path from one of `starts` that makes an E true or an A false, if there is one. */
bool story_begin_quest(story *told, const formula *quantified, const index_vec *starts);

/* Begins with a root where a state formula has this value. Returns whether a path shows why. */
bool story_begin_at(story *told, const formula *explained, bool value, uint32_t root);

/* Adds a route on the board from its last state. */
void story_append(story *told, const route *added);

graph_path *story_path(const story *told, arena *results);
