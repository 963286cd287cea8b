/* The actions of what a hunt has found. */
#include "engine/timed/hunt_parts.h"

static void add_action(arena *arena, action_ids *actions, action_id action)
{
    if (action < TICK)
        vec_push(arena, actions, action);
}

void hunt_add_stem(const hunt *of, uint32_t node, arena *arena, action_ids *actions)
{
    size_t first = actions->count;
    for (; node != NO_NODE; node = of->inner->nodes.items[node].parent)
        add_action(arena, actions, of->inner->nodes.items[node].action);
    vec_reverse(actions, first);
}

/* Appends the fewest actions between two nodes of the top component, by a search backwards. */
static void add_route(const hunter *own, uint32_t from, uint32_t to, arena *arena,
                      action_ids *actions)
{
    const root *top = &vec_last(&own->roots);
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    size_t count = own->nodes.count - top->node;
    index_vec *incoming = arena_array(scratch, index_vec, count), queue = {0};
    const link **onward = arena_array(scratch, const link *, count);
    for (size_t i = top->first_link; i < own->links.count; i++)
        if (own->links.items[i].from >= top->node)
            vec_push(scratch, &incoming[own->links.items[i].to - top->node], (uint32_t)i);
    vec_push(scratch, &queue, to);
    for (size_t i = 0; i < queue.count; i++) {
        vec_each (number, &incoming[queue.items[i] - top->node]) {
            const link *used = &own->links.items[*number];
            if (!onward[used->from - top->node]) {
                onward[used->from - top->node] = used;
                vec_push(scratch, &queue, used->from);
            }
        }
    }
    for (; from != to; from = onward[from - top->node]->to)
        add_action(arena, actions, onward[from - top->node]->action);
    arena_close(scratch);
}

void hunt_add_run(const hunt *of, arena *arena, timed_path *path)
{
    const hunter *own = of->inner;
    path->ending = own->ending;
    if (own->ending != ENDING_LOOP) {
        hunt_add_stem(of, own->expanding, arena, &path->actions);
        return;
    }
    uint32_t first = vec_last(&own->roots).node;
    const link *progress = &vec_last(&own->links);
    while (!makes_progress(own, progress->action))
        progress--;
    hunt_add_stem(of, first, arena, &path->actions);
    path->loop = path->actions.count;
    add_route(own, first, progress->from, arena, &path->actions);
    add_action(arena, &path->actions, progress->action);
    add_route(own, progress->to, first, arena, &path->actions);
}
