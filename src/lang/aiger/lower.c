/* From a design to a circuit. */
#include <string.h>

#include "lang/aiger/aiger.h"

typedef struct {
    const aiger_design *design;
    circuit *made;
    const expr **values; /* by gate */
    const expr *is_legal;
    name_table taken;
} lowering;

static const expr *value_of(const lowering *work, literal of)
{
    const expr *plain = work->values[of >> 1];
    return of & 1 ? expr_not(work->made->exprs, plain) : plain;
}

static const char *symbol_of(const lowering *work, aiger_section section, size_t index)
{
    return work->design->names[section] ? work->design->names[section][index] : NULL;
}

static const char *position_name(const lowering *work, aiger_section section, size_t index)
{
    return arena_format(work->made->arena, "%c%zu", AIGER_LETTERS[section], index);
}

/* Symbols may repeat, but a trace must tell signals apart. */
static const char *signal_name(lowering *work, aiger_section section, size_t index)
{
    const char *name = symbol_of(work, section, index);
    name = name ? name : position_name(work, section, index);
    while (name_find(&work->taken, name, strlen(name)))
        name = arena_format(work->made->arena, "%s#%c%zu", name, AIGER_LETTERS[section], index);
    name_intern(&work->taken, name, strlen(name));
    return name;
}

static void add_signal(lowering *work, aiger_section section, size_t index, literal value)
{
    const domain *boolean = domain_boolean(work->made->exprs);
    uint32_t variable = circuit_add_variable(work->made, signal_name(work, section, index), boolean,
                                             section == AIGER_INPUTS, (span){0});
    work->values[value >> 1] = expr_variable(work->made->exprs, EXPR_VARIABLE, variable, boolean);
}

static void add_gates(lowering *work, diagnostics *messages)
{
    const aig *graph = work->design->machine->graph;
    work->values[0] = expr_boolean(work->made->exprs, false);
    for (size_t index = 1; index < graph->gates.count; index++) {
        gate read = graph->gates.items[index];
        if (gate_is_leaf(read))
            continue;
        const expr *left = value_of(work, read.condition), *right = value_of(work, read.then);
        work->values[index] = expr_binary(work->made->exprs, EXPR_AND, left, right);
        if (work->values[index]->depth > EXPR_MAX_DEPTH)
            refuse(messages, (span){0}, "gates and inverters are nested more than %d deep",
                   EXPR_MAX_DEPTH);
    }
}

/* A balanced tree, so that many constraints do not nest deeply. */
static const expr *conjoin(const lowering *work, const literal *literals, size_t count)
{
    if (count <= 1)
        return value_of(work, count ? *literals : LITERAL_TRUE);
    const expr *left = conjoin(work, literals, count / 2);
    return expr_binary(work->made->exprs, EXPR_AND, left,
                       conjoin(work, literals + count / 2, count - count / 2));
}

static void add_rules(lowering *work)
{
    circuit *made = work->made;
    const schematic *machine = work->design->machine;
    vec_each (each, &machine->latches) {
        rule *assigned = made->variables.items[each->bit].assigned;
        assigned[PHASE_STEP].value = value_of(work, each->next);
        if (each->reset != RESET_FREE)
            assigned[PHASE_INITIAL].value = value_of(work, each->reset);
    }
    vec_each (constraint, &machine->constraints)
        vec_push(made->arena, &made->constraints[PHASE_STEP],
                 (rule){.value = value_of(work, *constraint)});
    work->is_legal = conjoin(work, machine->constraints.items, machine->constraints.count);
    vec_each (fair, &work->design->fairness)
        vec_push(made->arena, &made->fairness, (fairness){.response = value_of(work, *fair)});
}

static void add_property(lowering *work, aiger_section section, size_t index, const formula *denied)
{
    bool is_lasso = section == AIGER_JUSTICE;
    vec_push(
        work->made->arena, &work->made->properties,
        (property){.logic = is_lasso ? LOGIC_LTL : LOGIC_INVARIANT,
                   .formula = formula_new(work->made->exprs, FORMULA_NOT, denied, NULL, (span){0}),
                   .kind = is_lasso ? "ltl" : "invariant",
                   .name = symbol_of(work, section, index),
                   .text = position_name(work, is_lasso ? section : AIGER_BADS, index)});
}

/* The constraints must hold in the bad state too. */
static void add_bad_states(lowering *work, aiger_section section, const literal_vec *bads)
{
    expr_pool *pool = work->made->exprs;
    for (size_t i = 0; i < bads->count; i++) {
        const expr *bad =
            expr_binary(pool, EXPR_AND, value_of(work, bads->items[i]), work->is_legal);
        add_property(work, section, i, formula_atom(pool, bad, (span){0}));
    }
}

static const formula *all_recur(const lowering *work, const literal *literals, size_t count)
{
    expr_pool *pool = work->made->exprs;
    span nowhere = {0};
    if (count > 1) {
        const formula *left = all_recur(work, literals, count / 2);
        return formula_new(pool, FORMULA_AND, left,
                           all_recur(work, literals + count / 2, count - count / 2), nowhere);
    }
    const formula *met = formula_atom(pool, conjoin(work, literals, count), nowhere);
    met = formula_new(pool, FORMULA_FINALLY, met, NULL, nowhere);
    return formula_new(pool, FORMULA_GLOBALLY, met, NULL, nowhere);
}

circuit *aiger_circuit(arena *arena, const aiger_design *design, diagnostics *messages)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    const schematic *machine = design->machine;
    lowering work = {design, circuit_new(arena),
                     arena_array(scratch, const expr *, machine->graph->gates.count),
                     .taken = {.arena = scratch}};
    work.made->wants_whole_loops = true;
    for (size_t i = 0; i < machine->inputs.count; i++)
        add_signal(&work, AIGER_INPUTS, i, machine->inputs.items[i].value);
    for (size_t i = 0; i < machine->latches.count; i++)
        add_signal(&work, AIGER_LATCHES, i, machine->latches.items[i].value);
    add_gates(&work, messages);
    add_rules(&work);
    if (design->bads.count || design->justice.count)
        add_bad_states(&work, AIGER_BADS, &design->bads);
    else
        add_bad_states(&work, AIGER_OUTPUTS, &design->outputs);
    for (size_t i = 0; i < design->justice.count; i++)
        add_property(
            &work, AIGER_JUSTICE, i,
            all_recur(&work, design->justice.items[i].items, design->justice.items[i].count));
    arena_close(scratch);
    return work.made;
}
