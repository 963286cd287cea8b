/* The questions that are put to the solver: can a step lead into a cube? */
#include "engine/ic3/state.h"

void focus_on(ic3 *prover, cube of)
{
    cone_solver_unfocus(prover->solver);
    for (uint32_t i = 0; i < of.size; i++) {
        cone_solver_focus(prover->solver, of.literals[i]);
        cone_solver_focus(prover->solver, next_literal(prover, of.literals[i]));
    }
}

bool ask_step(ic3 *prover, cube into, uint32_t level, bool from_outside)
{
    sat_literal *assumed = prover->assumed.items;
    size_t count = 0;
    for (uint32_t variable = 1; level == 1 && variable <= prover->cells->latch_count; variable++)
        if (prover->cells->resets[variable] != RESET_FREE)
            assumed[count++] = 2 * variable | (prover->cells->resets[variable] == RESET_FALSE);
    for (uint32_t i = 0; i < into.size; i++)
        assumed[count++] = next_literal(prover, into.literals[i]);
    cone_question asked = {level - 1, assumed, count, from_outside ? into.literals : NULL,
                           into.size};
    return cone_solver_ask(prover->solver, &asked);
}

bool is_entered(ic3 *prover, cube of, uint32_t level)
{
    return ask_step(prover, of, level, level > 1);
}

uint32_t keep_core(ic3 *prover, cube *of, uint32_t level)
{
    uint32_t kept = 0;
    sat_literal guard = SAT_FALSE; /* keeps the initial states out */
    for (uint32_t i = 0; i < of->size; i++) {
        sat_literal judged = of->literals[i];
        if (cone_solver_blames(prover->solver, next_literal(prover, judged)))
            of->literals[kept++] = judged;
        else if (guard == SAT_FALSE && excludes_start(prover, judged))
            guard = judged;
    }
    of->size = kept;
    if (has_start(prover, *of))
        of->literals[of->size++] = guard;
    uint32_t used = level == 1 ? 0 : cone_solver_level_used(prover->solver);
    if (used == LEVEL_FOREVER)
        return used;
    return used <= prover->frontier ? used + 1 : prover->frontier + 1;
}
