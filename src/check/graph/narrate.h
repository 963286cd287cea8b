/* The paths of a graph as traces. A state is told by its number and its labels. */
#pragma once

#include "evidence/graph_path.h"
#include "kripke.h"

/* The number comes first, and then each label. */
const kripke_signal *graph_signals(arena *arena, const graph *of);

/* `from` is NULL where there is no state before. */
kripke_bindings graph_changes(arena *arena, const graph *of, const kripke_signal *signals,
                              const uint32_t *from, uint32_t to);

kripke_action graph_action(const graph *of, uint32_t edge);

const kripke_trace *graph_narrate(arena *arena, const graph *of, const graph_path *path);
