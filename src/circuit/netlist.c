#include "circuit/netlist.h"

typedef struct {
    arena *arena;
    blaster *blaster;
    netlist *made;
    bool is_functional;
} builder;

static void add_bits(builder *build, index_vec *bits, uint32_t variable)
{
    const uint32_t *first_bit = build->blaster->first_bit;
    for (uint32_t bit = first_bit[variable]; bit < first_bit[variable + 1]; bit++)
        vec_push(build->arena, bits, bit);
}

static void add_step(builder *build, literal conjunct)
{
    vec_push(build->arena, &build->made->step, conjunct);
}

static void add_invariant(builder *build, literal holds, bool steps_keep_it)
{
    vec_push(build->arena, &build->made->facts, holds);
    if (build->is_functional)
        return;
    vec_push(build->arena, &build->made->initial, holds);
    if (!steps_keep_it)
        add_step(build, aig_prime(build->blaster->graph, holds));
}

/* The variable takes a guessed value if the assignment allows that, and otherwise one that it does.
 */
static void add_function(builder *build, uint32_t index)
{
    blaster *blaster = build->blaster;
    aig *graph = blaster->graph;
    numeral value = blast_choice(blaster, index, PHASE_STEP);
    literal is_allowed = blaster->mode == FAULTS_POSSIBLE
                             ? blast_assignment_fault(blaster, index, PHASE_STEP)
                             : LITERAL_FALSE;
    bool is_set = blaster->circuit->variables.items[index].assigned[PHASE_STEP].value->type.is_set;
    if (is_set || is_allowed != LITERAL_FALSE) {
        numeral guess = numeral_new(graph, value.width, false);
        for (uint32_t i = 0; i < guess.width; i++) {
            vec_push(build->arena, &build->made->input_bits, build->made->bit_count);
            guess.digits[i] = aig_current(graph, build->made->bit_count++);
        }
        if (is_set)
            is_allowed = aig_or(graph, is_allowed, blast_offers(blaster, index, PHASE_STEP, guess));
        value =
            numeral_choose(graph, numeral_new(graph, value.width, false), is_allowed, guess, value);
    }
    for (uint32_t i = 0; i < value.width; i++)
        add_step(build,
                 aig_iff(graph, aig_next(graph, blaster->first_bit[index] + i), value.digits[i]));
}

static void add_variable(builder *build, uint32_t index)
{
    blaster *blaster = build->blaster;
    const variable *added = &blaster->circuit->variables.items[index];
    add_bits(build, added->is_input ? &build->made->input_bits : &build->made->state_bits, index);
    if (added->is_input) {
        add_step(build, blast_in_domain(blaster, index));
        return;
    }
    if (blaster_inlines(blaster, index)) {
        /* Constraints may be all that keeps runs from a value outside the domain. */
        if (blaster->mode != FAULTS_IMPOSSIBLE)
            add_invariant(build, blast_in_domain(blaster, index), false);
        return;
    }
    const rule *assigned = added->assigned;
    add_invariant(build, blast_in_domain(blaster, index),
                  assigned[PHASE_STEP].value && blaster->mode == FAULTS_IMPOSSIBLE);
    if (assigned[PHASE_INITIAL].value)
        vec_push(build->arena, &build->made->initial,
                 blast_assignment(blaster, index, PHASE_INITIAL));
    if (assigned[PHASE_INVARIANT].value)
        add_invariant(build, blast_assignment(blaster, index, PHASE_INVARIANT), false);
    if (assigned[PHASE_STEP].value && build->is_functional)
        add_function(build, index);
    else if (assigned[PHASE_STEP].value)
        add_step(build, blast_assignment(blaster, index, PHASE_STEP));
}

static void add_constraints(builder *build)
{
    blaster *blaster = build->blaster;
    const circuit *circuit = blaster->circuit;
    vec_each (constraint, &circuit->constraints[PHASE_INITIAL])
        vec_push(build->arena, &build->made->initial, blast_constraint(blaster, constraint->value));
    vec_each (constraint, &circuit->constraints[PHASE_INVARIANT])
        add_invariant(build, blast_constraint(blaster, constraint->value), false);
    vec_each (constraint, &circuit->constraints[PHASE_STEP])
        add_step(build, blast_constraint(blaster, constraint->value));
}

/* It holds infinitely often just when `condition` does. */
static literal premise_for(builder *build, const expr *condition)
{
    aig *graph = build->blaster->graph;
    literal premise = blast_condition(build->blaster, condition);
    if (build->is_functional ||
        !circuit_reads_step(build->blaster->circuit, arena_budget(build->arena), condition))
        return premise;

    uint32_t bit = build->made->bit_count++;
    vec_push(build->arena, &build->made->state_bits, bit);
    vec_push(build->arena, &build->made->initial, aig_not(aig_current(graph, bit)));
    add_step(build, aig_iff(graph, aig_next(graph, bit), premise));
    return aig_current(graph, bit);
}

static void add_fairness(builder *build)
{
    blaster *blaster = build->blaster;
    vec_each (fair, &blaster->circuit->fairness) {
        fair_literals added = {LITERAL_TRUE, blast_condition(blaster, fair->response)};
        if (fair->premise)
            added.premise = premise_for(build, fair->premise);
        vec_push(build->arena, &build->made->fairness, added);
    }
}

/* The initial conditions may read variables outside the cone, whose own then count too. */
static void add_starters(builder *build)
{
    blaster *blaster = build->blaster;
    netlist *made = build->made;
    bool *added = arena_copy(build->arena, made->holds, blaster->circuit->variables.count);
    for (uint32_t i = 0; i < blaster->circuit->variables.count; i++)
        if (!added[i] && blaster_inlines(blaster, i) && blaster->mode != FAULTS_IMPOSSIBLE)
            vec_push(build->arena, &made->initial, blast_in_domain(blaster, i));
    index_vec signals = {0};
    aig_begin_traversal(blaster->graph);
    for (size_t i = 0; i < made->initial.count; i++) {
        aig_add_signals(blaster->graph, made->initial.items[i], build->arena, &signals);
        while (signals.count) {
            uint32_t bit = vec_pop(&signals) / 2;
            if (bit >= blaster->bit_count || added[blaster->owner[bit]])
                continue;
            uint32_t index = blaster->owner[bit];
            added[index] = true;
            add_bits(build, &made->starter_bits, index);
            vec_push(build->arena, &made->initial, blast_in_domain(blaster, index));
            for (phase when = PHASE_INITIAL; when <= PHASE_INVARIANT; when++)
                if (blaster->circuit->variables.items[index].assigned[when].value)
                    vec_push(build->arena, &made->initial, blast_assignment(blaster, index, when));
        }
    }
}

static netlist *build_netlist(arena *arena, blaster *blaster, const bool *holds, bool is_functional)
{
    size_t variables = blaster->circuit->variables.count;
    netlist *made = arena_new(arena, netlist);
    made->blaster = blaster;
    made->holds = arena_copy(arena, holds, variables * sizeof *holds);
    made->bit_count = blaster->bit_count;

    builder build = {arena, blaster, made, is_functional};
    for (uint32_t i = 0; i < variables; i++)
        if (made->holds[i])
            add_variable(&build, i);
    add_constraints(&build);
    add_fairness(&build);
    add_starters(&build);
    made->initial = aig_flatten(blaster->graph, arena, &made->initial);
    made->step = aig_flatten(blaster->graph, arena, &made->step);
    made->facts = aig_flatten(blaster->graph, arena, &made->facts);
    return made;
}

netlist *netlist_new(arena *arena, blaster *blaster, const bool *holds)
{
    return build_netlist(arena, blaster, holds, false);
}

netlist *netlist_new_functional(arena *arena, blaster *blaster, const bool *holds)
{
    return build_netlist(arena, blaster, holds, true);
}
