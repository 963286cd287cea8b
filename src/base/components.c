#include "base/components.h"

#define FINISHED (UINT32_C(1) << 31)

typedef struct {
    uint32_t node, arc;
} visit;

/* Gabow's path-based search. A node's entry is 0 at first, then its height on `open`, and at last
 * FINISHED with its component, so that an arc costs one look. */
typedef struct {
    const digraph *graph;
    const uint64_t *banned;
    uint32_t *entry;
    uint32_t *open, *roots;
    visit *path;
    uint32_t found;
} search;

static void search_from(budget *budget, search *all, uint32_t start)
{
    const uint32_t *first = all->graph->first, *target = all->graph->target;
    uint32_t *entry = all->entry, open_count = 0, root_count = 0, depth = 0;
    visit at = {start, first[start]};
    all->open[open_count++] = start;
    all->roots[root_count++] = entry[start] = open_count;
    for (;;) {
        while (at.arc < first[at.node + 1]) {
            uint32_t arc = at.arc++, next = target[arc];
            if (all->banned && bits_has(all->banned, arc))
                continue;
            if (entry[next]) {
                while (all->roots[root_count - 1] > entry[next])
                    root_count--;
                continue;
            }
            budget_spend(budget, 1 + (first[next + 1] - first[next]) / 4);
            all->path[depth++] = at;
            at = (visit){next, first[next]};
            all->open[open_count++] = next;
            all->roots[root_count++] = entry[next] = open_count;
        }
        uint32_t height = entry[at.node];
        if (all->roots[root_count - 1] == height) {
            root_count--;
            while (open_count >= height)
                entry[all->open[--open_count]] = FINISHED | all->found;
            all->found++;
        }
        if (!depth)
            return;
        at = all->path[--depth];
    }
}

uint32_t find_components(budget *budget, const digraph *of, const uint64_t *region,
                         const uint64_t *banned, uint32_t *component)
{
    arena *scratch = arena_open_scratch(budget);
    search all = {.graph = of,
                  .banned = banned,
                  .entry = component,
                  .open = arena_array(scratch, uint32_t, of->count),
                  .roots = arena_array(scratch, uint32_t, of->count),
                  .path = arena_array(scratch, visit, of->count)};
    for (uint32_t node = 0; node < of->count; node++)
        component[node] = !region || bits_has(region, node) ? 0 : NO_COMPONENT;
    for (uint32_t node = 0; node < of->count; node++)
        if (!component[node])
            search_from(budget, &all, node);
    for (uint32_t node = 0; node < of->count; node++)
        if (component[node] != NO_COMPONENT)
            component[node] &= ~FINISHED;
    arena_close(scratch);
    return all.found;
}
