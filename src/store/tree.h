/* A set of states that keeps each distinct part of them once (tree compression: Laarman, van de Pol
 * and Weber). A state is cut into leaves, the numbers of neighbours make the key of the node above,
 * and the number of the root is that of the state. Short states are not cut.
 *
 * States pass in and out as *rows* of `stride` words: the state, and then room for the numbers of
 * its parts. Threads, batches and growing are as for a roster. */
#pragma once

#include "store/roster.h"

typedef struct {
    roster parts;
    uint32_t first; /* where its key starts in a row; its own number follows the state's words */
} tree_node;

typedef struct {
    uint32_t words, stride;
    tree_node *nodes; /* each before its parent */
    uint32_t node_count;
} state_tree;

state_tree tree_new(arena *arena, uint32_t bits, unsigned threads, bool has_notes);

static inline roster *tree_root(const state_tree *of)
{
    return &of->nodes[of->node_count - 1].parts;
}

void tree_fetch(const state_tree *from, const uint32_t *numbers, size_t count, uint32_t *rows);

bool tree_reserve(state_tree *of, unsigned thread, size_t count);

/* `likes` has for each row a fetched one, or NULL; what the two share is not looked up again. */
size_t tree_add(state_tree *to, unsigned thread, uint32_t *rows, const uint32_t *const *likes,
                size_t count, uint32_t *numbers, uint32_t *fresh);
