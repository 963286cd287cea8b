/* The diagrams in a form in which neighbouring variables can change places, for sifting.
 *
 * While a workshop is open, a node's `level` holds its variable and its `scratch` the number of
 * references to it, and no other operation may run. Every node keeps its index and its meaning. */
#pragma once

#include "bdd/kernel.h"

typedef struct {
    bdd_manager *bdds;
    arena *arena;
    index_vec *nodes_of; /* by variable */
    size_t size;         /* live nodes */
    uint32_t first_free; /* free nodes are linked by their low edges */
    size_t free_count;
    index_vec moving, table;
    uint64_t *interactions; /* a row of bits for each variable; NULL if there are too many */
    uint32_t row_words;
    uint64_t visits; /* to nodes, as a measure of effort */
} workshop;

/* The live nodes are marked. */
workshop workshop_open(bdd_manager *bdds, arena *scratch);
void workshop_close(workshop *shop);

/* Exchanges the variables at `level` and the level below. */
void swap_levels(workshop *shop, uint32_t level);

/* False only if no diagram reads both variables, so that neither's place affects the other. */
static inline bool variables_interact(const workshop *shop, uint32_t first, uint32_t second)
{
    return !shop->interactions ||
           shop->interactions[(size_t)first * shop->row_words + second / 64] >> second % 64 & 1;
}
