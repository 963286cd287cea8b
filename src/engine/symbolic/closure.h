/* The states that can be reached from a set, or that can reach it, found a stretch at a time. */
#pragma once

#include "engine/symbolic/relation.h"
#include "engine/symbolic/turns.h"

typedef enum {
    CLOSURE_FASTEST, /* in any order */
    CLOSURE_LAYERED, /* breadth first, keeping the states at each distance */
} closure_kind;

typedef struct {
    const relation *relation;
    arena *arena;
    direction way;
    bdd_vec *sets;
    bdd_vec *rings; /* by distance; NULL unless it is layered */
    enum {
        SHORTCUTS_DONE,
        SHORTCUTS_AHEAD,
        SHORTCUTS_UNDER_WAY
    } shortcuts;
    bool is_complete;
    uint64_t depth;
    uint64_t spent; /* effort */
} closure;

/* It holds `seeds`, and grows only into `within`. */
closure *closure_new(arena *arena, const relation *relation, direction way, bdd seeds, bdd within,
                     closure_kind kind);

bdd closure_seeds(const closure *of);
bdd closure_states(const closure *of);

/* One more stretch. A stop by the budget loses at most that. */
void closure_advance(closure *of);

bdd closure_finish(closure *of);

/* Advances either until they meet, or one is complete. Returns whether they met. The forward one
 * gets `odds` times the effort of the backward one. */
bool closures_meet(closure *forward, closure *backward, unsigned odds);

/* The whole closure, in the current frame. */
bdd close_under(const relation *relation, direction way, bdd seeds, bdd within);

/* Whether saturation is faster than going breadth first. */
bool relation_saturates(const relation *of);
