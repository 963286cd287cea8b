/* A bundle's guards run as one piece of code, which a fault ends. This rare case runs them again
 * one by one, on a machine of its own. */
#include <string.h>

#include "engine/search/expander_parts.h"

const code_fault *test_alone(expander *of, const command *guarded, bool *holds)
{
    inner_expander *inner = of->inner;
    const protocol *whole = of->plan->protocol;
    if (!inner->cold_machine) {
        vm_image *image = vm_image_new(of->arena, &whole->program, TIER_INTERPRETED);
        inner->cold_guards = arena_array(of->arena, vm_entry, whole->commands.count);
        vec_each (each, &whole->commands)
            if ((*each)->guard)
                inner->cold_guards[(*each)->id] = vm_add(image, (*each)->guard);
        inner->cold_machine = vm_new(of->arena, image);
    }
    *holds = true;
    if (!guarded->guard || guarded->parameters.count)
        return NULL;
    memcpy(inner->cold_machine->memory, of->machine->memory,
           whole->program.cells.count * sizeof(cell));
    *holds = vm_run(inner->cold_machine, inner->cold_guards[guarded->id]);
    return inner->cold_machine->fault;
}

verdicts test_one_by_one(expander *of, const bundle *tested)
{
    verdicts found = {0};
    for (int i = 0; i < __builtin_popcount(tested->all); i++) {
        bool holds;
        const code_fault *fault = test_alone(of, tested->commands[i]->origin, &holds);
        found.holding |= (uint32_t)(holds && !fault) << i;
        found.faulting |= (uint32_t)(fault && fault->kind != FAULT_VETO) << i;
    }
    return found;
}
