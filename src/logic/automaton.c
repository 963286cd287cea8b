#include "logic/automaton.h"

automaton *automaton_accept_prefixes(arena *arena, const automaton *finite)
{
    automaton *made = arena_copy(arena, finite, sizeof *finite);
    made->finite = finite;
    made->mark_count = 1;
    made->states.items = NULL;
    made->states.count = made->states.capacity = 0;
    for (uint32_t i = 0; i < finite->states.count; i++) {
        automaton_state state = finite->states.items[i];
        if (state.is_final) {
            state = (automaton_state){.name = state.name, .is_final = true};
            vec_push(arena, &state.edges, (automaton_edge){.marks = 1, .target = i});
        }
        vec_push(arena, &made->states, state);
    }
    return made;
}

bool automaton_is_sink(const automaton *of, uint32_t state)
{
    vec_each (edge, &of->states.items[state].edges)
        if (edge->target == state && !edge->must && !edge->must_not &&
            edge->marks == automaton_all_marks(of))
            return true;
    return false;
}

bool formula_ignores_stuttering(budget *budget, const formula *checked)
{
    return !formula_traits_of(budget, checked).counts_steps;
}
