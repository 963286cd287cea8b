/* A transition relation, as a union of parts. It is right on the reachable states. */
#pragma once

#include "circuit/shortcuts.h"
#include "circuit/solos.h"
#include "engine/symbolic/part.h"

typedef VEC(part *) part_vec;

typedef struct {
    space *space;
    arena *arena;
    index_vec pairs; /* those of a state */
    part_vec parts;

    /* Finer parts for saturation, if there are any. They are steps between the states in `guard`;
     * unless they are exhaustive, they are only some of the steps. */
    part_vec events;
    bool events_are_exhaustive;
    bdd_vec *guard;

    /* As in `shortcut_set`, if there are any. */
    part_vec shortcuts;
    index_vec free_pairs;
    const bdd_vec *free_facts;
} relation;

relation *relation_new(space *space, arena *arena, const index_vec *state_bits,
                       const move_vec *moves, const solo_set *solos);

void relation_add_shortcuts(relation *to, const shortcut_set *added);

/* The steps of `base` that meet `conditions`, which also read and write the `added` pairs. */
relation *relation_narrow(const relation *base, arena *arena, const bdd_vec *conditions,
                          const index_vec *added);

/* The states one step from `states`. */
bdd relation_step(const relation *of, direction way, bdd states);

/* Finds a step from a state in `from` to one in `to`, of which one should be a single state.
 * `values` is indexed by variable, and changes only where it must. */
bool relation_find_step(const relation *of, bdd from, bdd to, bool *values);

/* The state in the current variables of `values`, as a set. */
bdd relation_state(const relation *of, const bool *values);
