#include "graph/graph.h"

#include <string.h>

graph *graph_new(arena *arena)
{
    graph *made = arena_new(arena, graph);
    *made = (graph){.arena = arena, .first_edge = arena_new(arena, uint32_t)};
    made->actions.arena = arena;
    name_intern(&made->actions, SILENT_ACTION_NAME, strlen(SILENT_ACTION_NAME));
    return made;
}
