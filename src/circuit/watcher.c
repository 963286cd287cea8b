#include "circuit/watcher.h"

static literal is_in_state(aig *graph, const index_vec *bits, uint32_t state, bool is_next)
{
    literal all = LITERAL_TRUE;
    for (size_t i = 0; i < bits->count; i++) {
        literal bit = (is_next ? aig_next : aig_current)(graph, bits->items[i]);
        all = aig_and(graph, all, state >> i & 1 ? bit : aig_not(bit));
    }
    return all;
}

static literal allows(blaster *blaster, const automaton *of, const automaton_edge *edge)
{
    literal all = LITERAL_TRUE;
    for (uint64_t left = edge->must | edge->must_not; left; left &= left - 1) {
        literal atom = blast_condition(blaster, of->atoms.items[__builtin_ctzll(left)]);
        all = aig_and(blaster->graph, all, edge->must & left & -left ? atom : aig_not(atom));
    }
    return all;
}

/* A step gets the marks of all the edges that fit it, since a run could take those in turn. */
tableau tableau_of_automaton(arena *arena, const netlist *observed, const automaton *watching)
{
    aig *graph = observed->blaster->graph;
    tableau made = {0};
    while (UINT64_C(1) << made.bits.count < watching->states.count)
        vec_push(arena, &made.bits, observed->bit_count + (uint32_t)made.bits.count);
    literal starts = LITERAL_FALSE, moves = LITERAL_FALSE;
    vec_each (state, &watching->initial)
        starts = aig_or(graph, starts, is_in_state(graph, &made.bits, *state, false));
    for (uint32_t mark = 0; mark < watching->mark_count; mark++)
        vec_push(arena, &made.justice, LITERAL_FALSE);
    for (uint32_t state = 0; state < watching->states.count; state++) {
        vec_each (edge, &watching->states.items[state].edges) {
            literal ends = aig_and(graph, is_in_state(graph, &made.bits, state, false),
                                   is_in_state(graph, &made.bits, edge->target, true));
            literal taken = aig_and(graph, ends, allows(observed->blaster, watching, edge));
            moves = aig_or(graph, moves, taken);
            for (size_t mark = 0; mark < made.justice.count; mark++)
                if (edge->marks >> mark & 1)
                    made.justice.items[mark] = aig_or(graph, made.justice.items[mark], taken);
        }
    }
    vec_push(arena, &made.initial, starts);
    vec_push(arena, &made.step, moves);
    return made;
}
