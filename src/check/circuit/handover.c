#include "check/circuit/handover.h"

enum {
    MEMORY_SHARE = 4 /* beyond one part in this many, other calls need the room more */
};

struct handover {
    fault_search faults;
    arena *arena; /* of the engine; NULL if none is left */
    symbolic_engine *engine;
};

static void discard(void *resource)
{
    struct handover *left = resource;
    arena_close(left->arena);
    left->arena = NULL;
}

static bool takes_part(const inquiry *inquiry)
{
    return inquiry->options->keeps_work && inquiry->uses_bdds && !inquiry->options->no_reductions;
}

static struct handover *handover_new(arena *arena, const fault_search *found)
{
    struct handover *made = arena_new(arena, struct handover);
    vec_each (place, &found->possible)
        vec_push(arena, &made->faults.possible, *place);
    arena_defer(arena, discard, made);
    return made;
}

void take_over_engine(inquiry *inquiry)
{
    const circuit_system *system = inquiry->model->system;
    struct handover *left = system->handover;
    if (left && !inquiry->options->keeps_work)
        discard(left);
    if (!left || !left->arena || !takes_part(inquiry))
        return;
    inquiry->faults = left->faults;
    inquiry->has_faults = true;
    symbolic_expect(left->engine, inquiry->engine_options.properties,
                    inquiry->engine_options.property_count);
    inquiry->lead.engine_arena = left->arena;
    inquiry->lead.engine = left->engine;
    left->arena = NULL;
}

void leave_engine(inquiry *inquiry)
{
    const limits *limits = inquiry->budget->limits;
    worker *lead = &inquiry->lead;
    if (!takes_part(inquiry) || !lead->engine ||
        atomic_load(&limits->memory_used) > limits->memory_limit / MEMORY_SHARE)
        return;
    circuit_system *system = inquiry->model->system;
    if (!system->handover)
        system->handover = handover_new(inquiry->model->loaded.arena, &inquiry->faults);
    system->handover->arena = lead->engine_arena;
    system->handover->engine = lead->engine;
    lead->engine_arena = NULL;
    lead->engine = NULL;
}
