#include "engine/symbolic/observed.h"

const fair_graph *observed_graph(symbolic_system *system, arena *arena, const tableau *observer,
                                 const bdd_vec *further)
{
    space *space = system->space;
    const relation *base = system_relation(system);
    space_add_bits(space, &observer->bits);
    index_vec added = space_pairs(space, arena, &observer->bits);
    bdd_vec *conditions = space_translate(space, arena, &observer->step);
    for (size_t i = 0; further && i < further->count; i++)
        vec_push(arena, conditions, further->items[i]);
    fair_literals_vec fairness = {0};
    vec_each (response, &observer->justice)
        vec_push(arena, &fairness, (fair_literals){LITERAL_TRUE, *response});
    vec_each (fair, &system->netlist->fairness)
        vec_push(arena, &fairness, *fair);
    if (added.count || conditions->count)
        base = relation_narrow(base, arena, conditions, &added);
    return fair_graph_new(arena, base, &fairness);
}
