#include "circuit/circuit.h"

circuit *circuit_new(arena *arena)
{
    circuit *made = arena_new(arena, circuit);
    made->arena = arena;
    made->exprs = expr_pool_new(arena);
    made->scheduler = NO_VARIABLE;
    return made;
}

uint32_t circuit_add_variable(circuit *circuit, const char *name, const domain *domain,
                              bool is_input, span place)
{
    vec_push(circuit->arena, &circuit->offsets, circuit->slot_count);
    vec_push(circuit->arena, &circuit->variables,
             (variable){.name = name, .domain = domain, .is_input = is_input, .place = place});
    circuit->slot_count += type_slots(domain->type);
    return (uint32_t)circuit->variables.count - 1;
}

bool circuit_is_unconstrained(const circuit *circuit)
{
    return !circuit->constraints[PHASE_INVARIANT].count &&
           !circuit->constraints[PHASE_STEP].count && !circuit->fairness.count;
}
