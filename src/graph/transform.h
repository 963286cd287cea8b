/* Graphs made from others, with which they may share memory. */
#pragma once

#include "graph/graph.h"

/* The states of `left`, and then those of `right`, with the initial states of both. Actions and
 * labels are matched by name, and a label that one side lacks is false there. */
graph *graph_join(arena *arena, const graph *left, const graph *right);

/* The same, but each action that `is_hidden` is replaced by the silent one. */
graph *graph_hide(arena *arena, const graph *of, const bool *is_hidden);

/* By action, whether some edge has it. */
bool *graph_actions_taken(arena *arena, const graph *of);

/* Whether some state has no edge. */
bool graph_has_terminal_state(const graph *in);

/* NULL if it has none by that name. */
const graph_label *graph_find_label(const graph *in, const char *name);

/* The states that can be reached, in breadth-first order. */
index_vec graph_reachable_states(arena *arena, const graph *of);

/* Just those states, which must have no edge to any other, in that order. */
graph *graph_restrict(arena *arena, const graph *of, const index_vec *states);
