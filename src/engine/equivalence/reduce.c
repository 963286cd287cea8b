#include "engine/equivalence/basis.h"
#include "engine/equivalence/silent.h"
#include "engine/equivalence/simulation.h"
#include "engine/equivalence/traces.h"

static lts merge_weakly_bisimilar(arena *arena, const lts *of, bisimulation_request strongly)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    lts saturated = saturate(scratch, of);
    quotient weak = bisimulation_quotient(scratch, &saturated, strongly);
    graph_builder builder = {.graph = graph_new(arena)};
    uint32_t *origins = arena_array(scratch, uint32_t, weak.system.state_count);
    for (uint32_t state = 0; state < of->state_count; state++) {
        uint32_t from = weak.class_of[state];
        origins[from] = state;
        lts_each_edge (edge, of, state)
            if (edge->action != SILENT_ACTION || weak.class_of[edge->target] != from)
                graph_builder_add(&builder, from, edge->action, weak.class_of[edge->target]);
    }
    lts made = lts_finish(&builder, weak.system.state_count, of, origins);
    vec_each (state, &weak.system.initial)
        vec_push(arena, &made.initial, *state);
    arena_close(scratch);
    return made;
}

static lts reduce(arena *arena, const lts *whole, equivalence_request request)
{
    lts basis = bisimulation_quotient(arena, whole, basis_of(request)).system, coarser;
    bisimulation_request strongly = basis_of(request);
    strongly.kind = BISIMULATION_STRONG;
    if (request.relation == RELATION_WEAK && lts_has_silent_edge(&basis))
        coarser = merge_weakly_bisimilar(arena, &basis, strongly);
    else if (request.relation == RELATION_SIMULATION_EQUIVALENCE)
        coarser = merge_similar_states(arena, &basis);
    else if (request.relation == RELATION_TRACE || request.relation == RELATION_WEAK_TRACE)
        coarser = determinise(arena, &basis, request.relation == RELATION_WEAK_TRACE);
    else
        return basis;
    return bisimulation_quotient(arena, &coarser, strongly).system;
}

graph *equivalence_reduce(arena *arena, const graph *of, equivalence_request request)
{
    index_vec examples;
    lts whole = lts_of_graph(arena, of, &examples), reduced = reduce(arena, &whole, request);

    /* The last quotient made these arrays, and nothing else reads them. */
    graph *made = arena_new(arena, graph);
    *made = (graph){.arena = arena,
                    .state_count = reduced.state_count,
                    .initial = reduced.initial,
                    .first_edge = (uint32_t *)reduced.first_edge,
                    .edges = (graph_edge *)reduced.edges,
                    .actions = of->actions,
                    .silent_spelling = of->silent_spelling};
    if (request.relation == RELATION_DIVERGENCE_BRANCHING)
        for (uint32_t i = 0; i < graph_edge_count(made); i++)
            if (made->edges[i].action == DIVERGENCE)
                made->edges[i].action = SILENT_ACTION;
    vec_each (label, &of->labels) {
        graph_label kept = {label->name, bits_new(arena, made->state_count)};
        for (uint32_t state = 0; state < made->state_count; state++)
            if (bits_has(label->states, examples.items[lts_colour(&reduced, state)]))
                bits_add(kept.states, state);
        vec_push(arena, &made->labels, kept);
    }
    return made;
}
