#include "check/circuit/blame.h"

#include "engine/symbolic/stepper.h"

enum {
    BLAME_EFFORT = 3000000
};

typedef struct {
    budget *budget;
    const circuit *circuit;
    const uint64_t *from;
    span culprit;
} trial;

/* Invariant constraints count first, and then those of `own`. */
static bool has_step_under(const trial *trial, phase own, size_t constraint_count)
{
    circuit relaxed = *trial->circuit;
    size_t *invariants = &relaxed.constraints[PHASE_INVARIANT].count;
    *invariants = constraint_count < *invariants ? constraint_count : *invariants;
    relaxed.constraints[own].count = constraint_count - *invariants;
    arena *scratch = arena_open_scratch(trial->budget);
    bool has_step = stepper_visit(stepper_new(scratch, &relaxed), trial->from, NULL) > 0;
    arena_close(scratch);
    return has_step;
}

/* Assignments alone always leave a step, so bisection finds where the steps run out. */
static void find_culprit(void *argument)
{
    trial *held = argument;
    const circuit *circuit = held->circuit;
    phase own = held->from ? PHASE_STEP : PHASE_INITIAL;
    size_t invariants = circuit->constraints[PHASE_INVARIANT].count;
    size_t open = 0, blocked = invariants + circuit->constraints[own].count;
    if (!blocked)
        return;
    while (blocked - open > 1) {
        size_t middle = (open + blocked) / 2;
        if (has_step_under(held, own, middle))
            open = middle;
        else
            blocked = middle;
    }
    held->culprit = open < invariants ? circuit->constraints[PHASE_INVARIANT].items[open].place
                                      : circuit->constraints[own].items[open - invariants].place;
}

span blame_constraint(budget *budget, const circuit *circuit, const uint64_t *from)
{
    trial held = {.budget = budget, .circuit = circuit, .from = from};
    budget_try(budget, BLAME_EFFORT, find_culprit, &held);
    return held.culprit;
}
