/* One part of a transition relation: a conjunction of clusters that writes some pairs, and leaves
 * the others as they are. */
#pragma once

#include "engine/symbolic/space.h"

typedef enum {
    FORWARD,
    BACKWARD,
} direction;

typedef struct {
    space *space;
    arena *arena;
    bdd_vec *clusters;
    index_vec written;    /* ascending */
    index_vec as_inputs;  /* pairs of the state that it takes as inputs; set before any chain is */
    bdd_chain *chains[2]; /* by direction, once needed */
} part;

/* Conjoins neighbours among `conjuncts` while they stay small. NULL if that shows it to be empty.
 */
part *part_new(space *space, arena *arena, const bdd *conjuncts, size_t count, index_vec written);

/* The products that give the successors or the predecessors of a set of states. */
const bdd_chain *part_chain(part *of, direction way);

/* That each of `pairs` keeps its value. */
bdd unchanged(space *space, const index_vec *pairs);
