/* Checks many conditions on each state at little cost. They all held in the state before, so only
 * the conjuncts are run that read something which the step between may have written. */
#pragma once

#include "engine/search/commuting.h"

typedef struct {
    index_vec *entries; /* by lineage */
} sentry;

/* Adds to the plan's image. `steps` may be NULL. */
sentry sentry_new(plan *in, const step_footprint *steps, const code *const *conditions,
                  size_t count);

/* False if a condition is now false, or faults. Unless all held before the step, give NO_LINEAGE.
 */
static inline bool sentry_is_calm(sentry of, vm *machine, lineage reached_by)
{
    const index_vec *entries = &of.entries[reached_by];
    for (size_t i = 0; i < entries->count; i++)
        if (!vm_run(machine, entries->items[i]) || machine->fault)
            return false;
    return true;
}
