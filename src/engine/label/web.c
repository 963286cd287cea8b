#include "engine/label/web.h"

#define NO_PARENT UINT32_MAX

enum {
    LOOKAHEAD = 8 /* places in a queue whose memory is fetched early */
};

static const digraph *reverse_of(web *of)
{
    if (of->reverse.first)
        return &of->reverse;
    const digraph *shape = &of->shape;
    uint32_t arc_count = shape->first[shape->count];
    uint32_t *first = arena_array(of->arena, uint32_t, (size_t)shape->count + 2);
    uint32_t *source = arena_array(of->arena, uint32_t, arc_count);
    for (uint32_t arc = 0; arc < arc_count; arc++)
        first[shape->target[arc] + 2]++;
    for (uint32_t node = 0; node < shape->count; node++)
        first[node + 2] += first[node + 1];
    for (uint32_t node = 0; node < shape->count; node++) {
        budget_spend(arena_budget(of->arena), 1);
        for (uint32_t arc = shape->first[node]; arc < shape->first[node + 1]; arc++)
            source[first[shape->target[arc] + 1]++] = node;
    }
    of->reverse = (digraph){shape->count, first, source};
    return &of->reverse;
}

static inline uint32_t take(budget *budget, const digraph *in, const uint32_t *queue, size_t next,
                            size_t count)
{
    budget_spend(budget, 1);
    if (next + (size_t)2 * LOOKAHEAD < count) {
        __builtin_prefetch(&in->first[queue[next + (size_t)2 * LOOKAHEAD]]);
        __builtin_prefetch(&in->target[in->first[queue[next + LOOKAHEAD]]]);
    }
    return queue[next];
}

void web_close_backwards(web *in, const uint64_t *through, uint64_t *reached)
{
    budget *budget = arena_budget(in->arena);
    arena *scratch = arena_open_scratch(budget);
    uint32_t *queue = arena_array(scratch, uint32_t, in->shape.count);
    uint64_t *open = bits_new(scratch, in->shape.count);
    size_t count = 0, open_count = 0;
    for (uint32_t node = 0; node < in->shape.count; node++) {
        if (bits_has(reached, node)) {
            queue[count++] = node;
        } else if (!through || bits_has(through, node)) {
            bits_add(open, node);
            open_count++;
        }
    }
    const digraph *reverse = count && open_count ? reverse_of(in) : NULL;
    for (size_t next = 0; next < count && open_count; next++) {
        uint32_t node = take(budget, reverse, queue, next, count);
        for (uint32_t arc = reverse->first[node]; arc < reverse->first[node + 1]; arc++) {
            uint32_t source = reverse->target[arc];
            if (bits_has(open, source)) {
                bits_remove(open, source);
                bits_add(reached, source);
                queue[count++] = source;
                open_count--;
            }
        }
    }
    arena_close(scratch);
}

void web_keep_endless(web *in, uint64_t *region)
{
    const digraph *shape = &in->shape;
    budget *budget = arena_budget(in->arena);
    arena *scratch = arena_open_scratch(budget);
    uint32_t *queue = arena_array(scratch, uint32_t, shape->count);
    uint32_t *exits = arena_array(scratch, uint32_t, shape->count);
    size_t count = 0;
    for (uint32_t node = 0; node < shape->count; node++) {
        if (!bits_has(region, node))
            continue;
        budget_spend(budget, 1);
        for (uint32_t arc = shape->first[node]; arc < shape->first[node + 1]; arc++)
            exits[node] += bits_has(region, shape->target[arc]);
        if (!exits[node])
            queue[count++] = node;
    }
    const digraph *reverse = count ? reverse_of(in) : NULL;
    for (size_t next = 0; next < count; next++) {
        uint32_t node = take(budget, reverse, queue, next, count);
        bits_remove(region, node);
        for (uint32_t arc = reverse->first[node]; arc < reverse->first[node + 1]; arc++) {
            uint32_t source = reverse->target[arc];
            if (bits_has(region, source) && !--exits[source])
                queue[count++] = source;
        }
    }
    arena_close(scratch);
}

static void add_way(seeker *with, uint32_t node, uint32_t last_arc, route *extended)
{
    index_vec *arcs = &extended->arcs;
    size_t known = arcs->count;
    vec_push(with->arena, arcs, last_arc);
    for (; with->parent[node] != NO_PARENT; node = with->parent[node])
        vec_push(with->arena, arcs, with->arc_to[node]);
    vec_reverse(arcs, known);
    if (!known)
        extended->start = node;
    extended->end = with->in->shape.target[last_arc];
}

static size_t enqueue(seeker *with, size_t count, uint32_t node, uint32_t parent, uint32_t arc)
{
    if (bits_has(with->seen, node) || (with->through && !bits_has(with->through, node)))
        return count;
    bits_add(with->seen, node);
    with->parent[node] = parent;
    with->arc_to[node] = arc;
    with->queue[count] = node;
    return count + 1;
}

bool seek_arc(seeker *with, const index_vec *starts, arc_test *is_wanted, void *context,
              route *extended)
{
    const digraph *shape = &with->in->shape;
    if (!with->seen) {
        with->queue = arena_array(with->arena, uint32_t, shape->count);
        with->arc_to = arena_array(with->arena, uint32_t, shape->count);
        with->parent = arena_array(with->arena, uint32_t, shape->count);
        with->seen = bits_new(with->arena, shape->count);
    }
    size_t count = 0;
    vec_each (start, starts)
        count = enqueue(with, count, *start, NO_PARENT, 0);
    bool is_found = false;
    for (size_t next = 0; next < count && !is_found; next++) {
        uint32_t node = take(arena_budget(with->arena), shape, with->queue, next, count);
        for (uint32_t arc = shape->first[node]; arc < shape->first[node + 1] && !is_found; arc++) {
            if (with->banned && bits_has(with->banned, arc))
                continue;
            is_found = is_wanted(context, node, arc);
            if (is_found)
                add_way(with, node, arc, extended);
            count = enqueue(with, count, shape->target[arc], node, arc);
        }
    }
    for (size_t i = 0; i < count; i++)
        bits_remove(with->seen, with->queue[i]);
    return is_found;
}

typedef struct {
    const uint32_t *target;
    const uint64_t *goal;
} destination;

static bool arrives(void *context, uint32_t source, uint32_t arc)
{
    (void)source;
    const destination *at = context;
    return bits_has(at->goal, at->target[arc]);
}

bool seek_node(seeker *with, const index_vec *starts, const uint64_t *goal, route *extended)
{
    vec_each (start, starts) {
        if (!bits_has(goal, *start))
            continue;
        extended->end = *start;
        if (!extended->arcs.count)
            extended->start = *start;
        return true;
    }
    uint64_t any = 0;
    for (size_t i = 0; i < bits_words(with->in->shape.count); i++)
        any |= goal[i];
    return any &&
           seek_arc(with, starts, arrives, &(destination){with->in->shape.target, goal}, extended);
}
