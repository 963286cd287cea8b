/* Runs of a relation, built by shortest stretches. */
#pragma once

#include "engine/symbolic/closure.h"
#include "evidence/trace.h"

/* A position is indexed by BDD variable: a state, and once a step leaves it, the inputs of that
 * step and, in the primed variables, the state that it reaches. */
typedef struct {
    arena *arena;
    const relation *relation;
    bdd_vec *origins; /* where it may start, while it is empty */
    VEC(bool *) positions;
    size_t loop;
} path;

path *path_new(arena *arena, const relation *relation, bdd origins);

/* The last state, or all the origins while there is none. */
bdd path_end(const path *of);

/* Lets an empty path start only in `states`. */
void path_narrow(path *of, bdd states);

/* Makes sure of a first position. */
void path_begin(path *of);

/* Adds one of `steps`, which are some of the path's relation, that leads into `goal`. */
void path_add_step(path *of, const relation *steps, bdd goal);

/* Adds the fewest steps within `region` that lead into `goal`. Returns false, and changes nothing,
 * if there are none. */
bool path_add_shortest(path *of, bdd goal, bdd region);

/* The same, for layered closures from the path's end and from a goal that have met. */
void path_add_meeting(path *of, const closure *forward, const closure *backward);
