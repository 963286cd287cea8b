#include "engine/symbolic/symbolic.h"

#include "circuit/conditions.h"
#include "engine/symbolic/ctl.h"
#include "engine/symbolic/decide.h"
#include "engine/symbolic/faults.h"
#include "engine/symbolic/shelf.h"
#include "engine/symbolic/sieve.h"

struct symbolic_engine {
    arena *arena;
    budget *budget;
    const circuit *circuit;
    symbolic_options options;
    shelf *systems; /* once the faults are known */
};

symbolic_engine *symbolic_new(arena *arena, const circuit *circuit, const symbolic_options *options)
{
    symbolic_engine *engine = arena_new(arena, symbolic_engine);
    *engine = (symbolic_engine){arena, arena_budget(arena), circuit, .options = *options};
    return engine;
}

void symbolic_trust(symbolic_engine *engine, const fault_search *found)
{
    blaster *bits = blaster_new_relational(engine->arena, engine->circuit, fault_mode_after(found));
    engine->systems = shelf_new(engine->arena, bits, &engine->options);
}

fault_search symbolic_find_fault(symbolic_engine *engine, arena *results)
{
    fault_search found = search_for_fault(results, engine->circuit, engine->options.order);
    symbolic_trust(engine, &found);
    return found;
}

void symbolic_expect(symbolic_engine *engine, const property *properties, size_t count)
{
    engine->options.properties = properties;
    engine->options.property_count = count;
    shelf_relist(engine->systems);
}

/* A fault in a state comes to light even where no step leaves that. */
static bool property_faults(const inquest *work)
{
    blaster *blaster = work->system->space->blaster;
    atom_vec conditions = {0};
    add_conditions(work->scratch, work->asked, &(map){0}, &conditions);
    vec_each (condition, &conditions) {
        literal fault = blast_fault(blaster, *condition);
        if (fault != LITERAL_FALSE &&
            decide_reachable(work, *condition, fault, VERDICT_ERROR, true))
            return true;
    }
    return false;
}

void decide_property(const inquest *work)
{
    static void (*const DECIDERS[])(const inquest *) = {[LOGIC_CTL] = decide_ctl,
                                                        [LOGIC_LTL] = decide_ltl,
                                                        [LOGIC_INVARIANT] = decide_invariant,
                                                        [LOGIC_MINIMUM] = decide_minimum,
                                                        [LOGIC_MAXIMUM] = decide_maximum,
                                                        [LOGIC_NEVER] = decide_ltl,
                                                        [LOGIC_CTL_STAR] = decide_ctl_star};
    DECIDERS[work->asked->logic](work);
}

void symbolic_check(symbolic_engine *engine, const property *asked, trace_wishes wishes,
                    arena *results, outcome *answer)
{
    symbolic_system *system = shelf_system(engine->systems, asked);
    inquest work = {system, asked, wishes, arena_open_scratch(engine->budget), results, answer};
    if (!property_faults(&work))
        decide_property(&work);
    arena_close(work.scratch);
}

bool symbolic_has_initial_state(symbolic_engine *engine)
{
    return system_initial(shelf_system(engine->systems, NULL)) != BDD_FALSE;
}

bool symbolic_has_fair_path(symbolic_engine *engine)
{
    symbolic_system *system = shelf_system(engine->systems, NULL);
    arena *scratch = arena_open_scratch(engine->budget);
    bdd fair = label_fair_states(ctl_labeller_new(scratch, system));
    arena_close(scratch);
    return bdd_intersects(system->bdds, fair, system_initial(system));
}

typedef struct {
    symbolic_system *system;
    bdd *stuck;
} dead_end_search;

static void find_stuck_states(void *argument)
{
    const dead_end_search *search = argument;
    bdd care = system_care(search->system);
    bdd moving = relation_step(system_relation(search->system), BACKWARD, care);
    *search->stuck = bdd_without(search->system->bdds, care, moving);
}

trace *symbolic_find_dead_end(symbolic_engine *engine, arena *results)
{
    symbolic_system *system = shelf_system(engine->systems, NULL);
    arena *scratch = arena_open_scratch(engine->budget);
    dead_end_search search = {system, bdd_roots(system->bdds, scratch, 1)->items};
    system_run_with_care(system, find_stuck_states, &search);
    goal_search stuck = system_search(system, scratch, *search.stuck);
    trace *found = stuck.is_reached
                       ? system_trace(system, results, system_shortest_run(system, &stuck))
                       : NULL;
    arena_close(scratch);
    return found;
}

symbolic_system *symbolic_whole_system(symbolic_engine *engine)
{
    return shelf_whole_system(engine->systems);
}

uint64_t symbolic_diameter(symbolic_engine *engine)
{
    symbolic_system *system = symbolic_whole_system(engine);
    closure *layers = system_reach(system);
    arena *scratch = arena_open_scratch(engine->budget);
    if (!layers->rings)
        layers = closure_new(scratch, system_relation(system), FORWARD, system_initial(system),
                             BDD_TRUE, CLOSURE_LAYERED);
    closure_finish(layers);
    uint64_t diameter = 0;
    vec_each (ring, layers->rings)
        diameter += *ring != BDD_FALSE;
    arena_close(scratch);
    return diameter;
}

const char *symbolic_count_states(symbolic_engine *engine, arena *results)
{
    return symbolic_count_where(engine, NULL, results);
}
