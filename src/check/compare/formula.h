/* A distinguishing formula as text that `--property` reads, and its check. */
#pragma once

#include "check/graph/form.h"
#include "engine/equivalence/modal.h"

/* It is about the graph as it was before any action was hidden. `conditions` has for each label
 * NULL, or what to write in its place. Either array may be NULL. */
const char *formula_text(arena *arena, graph_system *about, const bool *is_hidden,
                         const char *const *conditions, const modal *told);

/* Reads the text back, and has the labelling engine find that it holds on one side of a joined
 * graph and fails on the other. Anything else is an internal error. */
void formula_confirm(graph_system *about, const char *text, uint32_t left_count,
                     bool holds_on_left);
