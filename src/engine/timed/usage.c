#include "engine/timed/usage.h"

typedef struct {
    composer *composer;
    edge_use *const *uses;
} ledger;

static edge_use *use_of(const ledger *in, const action *taken, uint32_t mover)
{
    const offer *made = composer_member(in->composer, taken->movers, mover);
    const process *owner = &in->composer->blueprint->network->processes.items[made->process];
    return &in->uses[made->process][made->edge - owner->edges.items];
}

static void note_taken(void *context, action_id id, zone reached)
{
    (void)reached;
    const ledger *in = context;
    const action *taken = composer_action(in->composer, id);
    for (uint32_t i = 0; i < taken->movers.count; i++)
        if (*use_of(in, taken, i) != EDGE_TAKEN)
            *use_of(in, taken, i) = EDGE_TAKEN;
}

static void note_fault(void *context, action_id id, const mishap *met)
{
    (void)met;
    const ledger *in = context;
    const action *taken = composer_action(in->composer, id);
    for (uint32_t i = 0; i < taken->movers.count; i++)
        atomic_compare_exchange_strong(use_of(in, taken, i), &(uint8_t){EDGE_UNUSED}, EDGE_FAULTS);
}

static bool may_have_news(const ledger *in)
{
    vec_each (each, &in->composer->actions)
        for (uint32_t i = 0; i < each->movers.count; i++)
            if (*use_of(in, each, i) != EDGE_TAKEN)
                return true;
    return in->composer->has_polls;
}

/* Few states offer a new edge, so expanding those twice costs less than a test in every search. */
void note_edge_uses(explorer *at, edge_use *const *uses)
{
    ledger in = {at->composer, uses};
    if (may_have_news(&in))
        explorer_expand(at, at->zone, &(receiver){note_taken, note_fault, &in, .delays = false});
}
