#include "circuit/suspects.h"

#include "circuit/cone.h"

typedef struct {
    arena *arena;
    blaster *blaster;
    suspect_vec suspects;
} search;

static void add_suspect(search *work, rule checked, phase when, uint32_t variable)
{
    if (!checked.value)
        return;
    literal fault = variable == NO_VARIABLE ? blast_fault(work->blaster, checked.value)
                                            : blast_assignment_fault(work->blaster, variable, when);
    if (fault != LITERAL_FALSE)
        vec_push(work->arena, &work->suspects, (suspect){checked, when, variable, fault});
}

static void add_fairness_suspect(search *work, const expr *condition, span place)
{
    if (!condition || !condition->may_fault)
        return;
    bool on_steps =
        circuit_reads_step(work->blaster->circuit, arena_budget(work->arena), condition);
    add_suspect(work, (rule){condition, place}, on_steps ? PHASE_STEP : PHASE_INVARIANT,
                NO_VARIABLE);
}

suspect_vec list_suspects(arena *arena, blaster *blaster)
{
    search *work = &(search){arena, .blaster = blaster};
    const circuit *circuit = work->blaster->circuit;
    for (phase when = 0; when < PHASE_COUNT; when++) {
        for (uint32_t i = 0; i < circuit->variables.count; i++)
            add_suspect(work, circuit->variables.items[i].assigned[when], when, i);
        vec_each (constraint, &circuit->constraints[when])
            add_suspect(work, *constraint, when, NO_VARIABLE);
    }
    vec_each (fair, &circuit->fairness) {
        add_fairness_suspect(work, fair->premise, fair->place);
        add_fairness_suspect(work, fair->response, fair->place);
    }
    return work->suspects;
}

static literal within_domains(search *work, literal fault, bool *is_read, index_vec *bits)
{
    blaster *blaster = work->blaster;
    index_vec signals = {0};
    aig_begin_traversal(blaster->graph);
    aig_add_signals(blaster->graph, fault, work->arena, &signals);
    map seen = {0};
    vec_each (signal, &signals) {
        uint32_t read = blaster->owner[*signal / 2];
        if (map_insert(work->arena, &seen, pair_key(read, *signal & 1))->number++)
            continue;
        literal inside = blast_in_domain(blaster, read);
        fault = aig_and(blaster->graph, fault,
                        *signal & 1 ? aig_prime(blaster->graph, inside) : inside);
        for (uint32_t bit = blaster->first_bit[read];
             !is_read[read] && bit < blaster->first_bit[read + 1]; bit++)
            vec_push(work->arena, bits, bit);
        is_read[read] = true;
    }
    return fault;
}

literal_vec suspects_within_domains(arena *arena, blaster *blaster, const suspect_vec *suspects,
                                    index_vec *bits)
{
    search work = {arena, .blaster = blaster};
    bool *is_read = arena_array(arena, bool, blaster->circuit->variables.count);
    literal_vec faults = {0};
    vec_each (each, suspects)
        vec_push(arena, &faults, within_domains(&work, each->fault, is_read, bits));
    return faults;
}

const bool *unite_suspects(arena *arena, blaster *blaster, const suspect_vec *suspects,
                           literal *faults)
{
    cone *watched = cone_new(arena, blaster->circuit);
    for (phase when = 0; when < PHASE_COUNT; when++)
        faults[when] = LITERAL_FALSE;
    vec_each (each, suspects) {
        cone_add_expr(watched, each->rule.value);
        if (each->variable != NO_VARIABLE)
            cone_add_variable(watched, each->variable);
        faults[each->when] = aig_or(blaster->graph, faults[each->when], each->fault);
    }
    return watched->holds;
}
