#include "naive.h"

#include <string.h>

typedef uint64_t set;

static set only(uint32_t state)
{
    return UINT64_C(1) << state;
}

static set alike(const graph *in, uint32_t state)
{
    set found = in->state_count < 64 ? (UINT64_C(1) << in->state_count) - 1 : UINT64_MAX;
    vec_each (label, &in->labels)
        found &= bits_has(label->states, state) ? *label->states : ~*label->states;
    return found;
}

static set after(const graph *in, set from, uint32_t action)
{
    set found = 0;
    for (; from; from &= from - 1) {
        int state = __builtin_ctzll(from);
        for (uint32_t i = in->first_edge[state]; i < in->first_edge[state + 1]; i++)
            found |= in->edges[i].action == action ? only(in->edges[i].target) : 0;
    }
    return found;
}

static set silently_within(const graph *in, set from, set allowed)
{
    for (set more; (more = after(in, from, SILENT_ACTION) & allowed & ~from);)
        from |= more;
    return from;
}

/* The states that `from`, which are like `state`, reach by a step like `edge` among unseen ones. */
static set weakly_after(const graph *in, set from, uint32_t state, graph_edge edge)
{
    set before = alike(in, state), then = alike(in, edge.target);
    from = silently_within(in, from, before);
    if (edge.action == SILENT_ACTION && before == then)
        return from;
    return silently_within(in, after(in, from, edge.action) & then, then);
}

static bool diverges_within(const graph *in, uint32_t state, set allowed)
{
    set reached = only(state);
    for (uint32_t steps = 0; steps < in->state_count; steps++)
        reached = after(in, reached, SILENT_ACTION) & allowed;
    return reached;
}

static bool answers(const graph *in, relation asked, const set *rows, uint32_t state,
                    uint32_t rival)
{
    for (uint32_t i = in->first_edge[state]; i < in->first_edge[state + 1]; i++) {
        graph_edge edge = in->edges[i];
        set reached = after(in, only(rival), edge.action);
        if (asked == RELATION_WEAK) {
            reached = weakly_after(in, only(rival), state, edge);
        } else if (asked == RELATION_BRANCHING || asked == RELATION_DIVERGENCE_BRANCHING) {
            reached = after(in, silently_within(in, only(rival), rows[state]), edge.action);
            reached |= edge.action == SILENT_ACTION ? only(rival) : 0;
        }
        if (!(reached & rows[edge.target]))
            return false;
    }
    for (uint32_t i = in->first_edge[rival]; i < in->first_edge[rival + 1]; i++)
        if (asked == RELATION_READY_SIMULATION && !after(in, only(state), in->edges[i].action))
            return false;
    return true;
}

/* `classes` is an equivalence. False if it had nothing to split. */
static bool split_by_divergence(const graph *in, naive_relation *classes)
{
    set divergent = 0, lost = 0;
    for (uint32_t state = 0; state < in->state_count; state++)
        divergent |= diverges_within(in, state, classes->rows[state]) ? only(state) : 0;
    for (uint32_t state = 0; state < in->state_count; state++) {
        set same = divergent & only(state) ? divergent : ~divergent;
        lost |= classes->rows[state] & ~same;
        classes->rows[state] &= same;
    }
    return lost;
}

naive_relation naive_relate_states(const graph *in, relation asked)
{
    naive_relation made = {{0}}, earlier;
    if (asked >= RELATION_TRACE_INCLUSION)
        return made;
    for (uint32_t state = 0; state < in->state_count; state++)
        made.rows[state] = alike(in, state);
    do {
        earlier = made;
        for (uint32_t state = 0; state < in->state_count; state++)
            for (uint32_t rival = 0; rival < in->state_count; rival++)
                if ((earlier.rows[state] & only(rival)) &&
                    (!answers(in, asked, earlier.rows, state, rival) ||
                     (asked <= RELATION_WEAK && !answers(in, asked, earlier.rows, rival, state))))
                    made.rows[state] &= ~only(rival);
    } while (memcmp(&made, &earlier, sizeof made) != 0 ||
             (asked == RELATION_DIVERGENCE_BRANCHING && split_by_divergence(in, &made)));
    return made;
}

bool naive_is_witness(const graph *in, relation asked, const naive_relation *pairs)
{
    for (uint32_t state = 0; state < in->state_count; state++)
        for (uint32_t rival = 0; rival < in->state_count; rival++)
            if ((pairs->rows[state] & only(rival)) &&
                (!(alike(in, state) & only(rival)) ||
                 !answers(in, asked, pairs->rows, state, rival)))
                return false;
    return true;
}

static bool are_traces_included(arena *arena, const graph *in, name_table *seen, uint32_t state,
                                set rivals, bool is_weak)
{
    set key[] = {state, rivals};
    if (!rivals || name_find(seen, key, sizeof key))
        return rivals;
    name_intern(seen, key, sizeof key);
    for (uint32_t i = in->first_edge[state]; i < in->first_edge[state + 1]; i++) {
        graph_edge edge = in->edges[i];
        set next = is_weak ? weakly_after(in, rivals, state, edge)
                           : after(in, rivals, edge.action) & alike(in, edge.target);
        if (!are_traces_included(arena, in, seen, edge.target, next, is_weak))
            return false;
    }
    return true;
}

bool naive_relate_sides(arena *arena, const graph *both, uint32_t left_count, relation asked)
{
    naive_relation states = naive_relate_states(both, asked);
    name_table seen = {.arena = arena};
    set initial[2] = {0};
    vec_each (state, &both->initial)
        initial[*state >= left_count] |= only(*state);
    vec_each (state, &both->initial) {
        set rivals = initial[*state < left_count] & alike(both, *state);
        if (*state >= left_count && relation_is_preorder(asked))
            continue;
        if (asked >= RELATION_TRACE_INCLUSION
                ? !are_traces_included(arena, both, &seen, *state, rivals,
                                       asked == RELATION_WEAK_TRACE)
                : !(states.rows[*state] & rivals))
            return false;
    }
    return true;
}
