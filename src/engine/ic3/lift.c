/* Lifting: from one state to a cube of states that do the same.
 *
 * A solution gives every cell below the targets a value, and one true product of a cell's cover is
 * enough to explain it. Following such products down leads to the latches that matter, with no call
 * to the solver. */
#include "engine/ic3/state.h"

/* Latches that recent lemmas speak of count for less, so that the next lemmas resemble those. */
static const float FAMILIARITY = 0.25F;

typedef struct {
    uint32_t costed, chosen; /* the latest lifts that have done so */
    float cost;              /* about the number of latches that it takes to explain */
} explanation;

typedef struct lifter {
    const cell_layout *cells;
    const cover **covers; /* by variable */
    explanation *explanations;
    uint32_t stamp;

    const int8_t *values;
    const float *activities;
    float discount; /* for each unit of activity */
    cube *lifted;
    uint64_t visits;
} lifter;

lifter *lifter_new(arena *arena, const cell_layout *cells)
{
    const cell_network *network = &cells->network;
    lifter *made = arena_new(arena, lifter);
    *made = (lifter){cells, arena_array(arena, const cover *, network->count),
                     .explanations = arena_array(arena, explanation, network->count)};
    for (uint32_t variable = network->first_defined; variable < network->count; variable++)
        made->covers[variable] = cover_of(network->covers, network->cells[variable].truth);
    return made;
}

static float cost_of(lifter *work, uint32_t variable);

/* The cheapest set of a cell's inputs that settles its value. */
static unsigned best_reason(lifter *work, uint32_t variable, float *least)
{
    const cell *read = &work->cells->network.cells[variable];
    const cover *sums = work->covers[variable];
    unsigned true_inputs = 0, best = 0;
    for (uint32_t i = 0; i < read->count; i++)
        true_inputs |= (unsigned)(work->values[2 * (size_t)read->inputs[i]] > 0) << i;
    bool value = read->truth >> true_inputs & 1;
    *least = -1;
    for (uint32_t i = value ? sums->false_count : 0; i < (value ? sums->count : sums->false_count);
         i++) {
        minterms product = sums->products[i];
        if (product.positive & ~true_inputs || product.negative & true_inputs)
            continue;
        float cost = 0;
        for (unsigned rest = product.positive | product.negative; rest; rest &= rest - 1)
            cost += cost_of(work, read->inputs[__builtin_ctz(rest)]);
        if (*least < 0 || cost < *least) {
            *least = cost;
            best = product.positive | product.negative;
        }
        if (cost == 0)
            break;
    }
    work->visits++;
    return best;
}

/* What is explained already is free. */
static float cost_of(lifter *work, uint32_t variable)
{
    explanation *known = &work->explanations[variable];
    if (known->chosen == work->stamp)
        return 0;
    if (cell_layout_is_latch(work->cells, variable))
        return 1 / (1 + work->discount * work->activities[variable]);
    if (variable < work->cells->network.first_defined)
        return 0;
    if (known->costed != work->stamp)
        best_reason(work, variable, &known->cost);
    known->costed = work->stamp;
    return known->cost;
}

static void explain(lifter *work, uint32_t variable)
{
    explanation *known = &work->explanations[variable];
    if (known->chosen == work->stamp)
        return;
    known->chosen = work->stamp;
    if (cell_layout_is_latch(work->cells, variable))
        work->lifted->literals[work->lifted->size++] =
            2 * variable | (work->values[2 * (size_t)variable] < 0);
    if (variable < work->cells->network.first_defined)
        return;
    const cell *read = &work->cells->network.cells[variable];
    for (unsigned rest = best_reason(work, variable, &known->cost); rest; rest &= rest - 1)
        explain(work, read->inputs[__builtin_ctz(rest)]);
}

void lift(ic3 *prover, const sat_literal *targets, size_t count, cube *lifted)
{
    lifter *work = prover->lifter;
    if (!++work->stamp) {
        for (uint32_t variable = 0; variable < work->cells->network.count; variable++)
            work->explanations[variable] = (explanation){0};
        work->stamp = 1;
    }
    work->values = cone_solver_values(prover->solver);
    work->activities = prover->activities;
    work->discount = FAMILIARITY / prover->bump;
    work->lifted = lifted;
    work->visits = lifted->size = 0;
    for (size_t i = 0; i < count; i++)
        explain(work, sat_variable(targets[i]));
    vec_each (constraint, &work->cells->constraints)
        explain(work, sat_variable(*constraint));
    prover->budget->effort += work->visits;
}

void lift_predecessor(ic3 *prover, cube of, cube *lifted)
{
    for (uint32_t i = 0; i < of.size; i++)
        prover->assumed.items[i] = next_literal(prover, of.literals[i]);
    lift(prover, prover->assumed.items, of.size, lifted);
}
