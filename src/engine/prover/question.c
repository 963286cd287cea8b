#include "engine/prover/question.h"

#include <string.h>

#include "circuit/cone.h"
#include "circuit/linear.h"

bool prover_takes(budget *budget, const property *asked)
{
    arena *scratch = arena_open_scratch(budget);
    bool takes =
        !asked->unsupported && (asked->logic == LOGIC_INVARIANT || linear_formula(scratch, asked));
    arena_close(scratch);
    return takes;
}

bool prover_sees_invariant(arena *scratch, const circuit *circuit, const property *asked)
{
    if (asked->logic == LOGIC_INVARIANT)
        return true;
    bool value;
    const formula *linear = linear_formula(scratch, asked);
    bool may_end = asked->logic == LOGIC_CTL || linear->op == FORMULA_GLOBALLY; /* see trace.h */
    return may_end && invariant_part(linear, &value) && circuit_is_unconstrained(circuit);
}

objective prover_objective(arena *arena, blaster *blaster, const property *asked)
{
    const formula *linear = linear_formula(arena, asked);
    if (!prover_sees_invariant(arena, blaster->circuit, asked))
        return (objective){.is_lasso = true, .refuted = linear};
    bool value = true;
    const formula *always = linear ? invariant_part(linear, &value) : asked->formula;
    return objective_for(blaster, always->condition, !value);
}

bool *prover_cone(arena *arena, const circuit *circuit, const property *asked, bool is_whole)
{
    cone *read = cone_new(arena, circuit);
    if (is_whole)
        memset(read->holds, true, circuit->variables.count);
    else
        cone_add_property(read, asked);
    return read->holds;
}
