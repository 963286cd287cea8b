#include "engine/symbolic/system.h"

#include "engine/symbolic/order.h"
#include "engine/symbolic/symbolic.h"
#include "evidence/unfold.h"

enum {
    INITIAL,
    INITIAL_WITH_STARTERS,
    FAIR_STATES,
    SET_COUNT,
};

/* How many times the effort of the other way the search from the initial states gets. */
enum {
    ODDS_OVER_BACKWARD = 8,
    ODDS_OVER_CARELESS = 8,
    ODDS_ONCE_REACHED = 2,
};

const char BUILDING_RELATION[] = "building the transition relation";

static void add_all(arena *arena, index_vec *into, const index_vec *added)
{
    vec_each (each, added)
        vec_push(arena, into, *each);
}

static void add_ties(arena *arena, aig *graph, const move_vec *moves, literal_vec *ties)
{
    vec_each (each, moves) {
        add_all(arena, ties, &each->conjuncts);
        if (moves->count == 1)
            continue;
        literal whole = LITERAL_TRUE;
        vec_each (conjunct, &each->conjuncts)
            whole = aig_and(graph, whole, *conjunct);
        vec_push(arena, ties, whole);
    }
}

symbolic_system *system_new(arena *arena, const netlist *of, const literal_vec *asked,
                            const variable_order *wanted)
{
    symbolic_system *made = arena_new(arena, symbolic_system);
    *made = (symbolic_system){.arena = arena, .netlist = of, .moves = find_moves(arena, of)};
    made->solos = find_solos(arena, of, &made->moves);
    if (!made->solos.moves.count)
        made->shortcuts = find_shortcuts(arena, of);
    const move_vec *local = made->shortcuts.moves.count ? &made->shortcuts.moves : &made->moves;
    made->is_unconstrained = circuit_is_unconstrained(of->blaster->circuit);

    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    order_request request = {.blaster = of->blaster, .wanted = wanted};
    request.favours_bottom = local->count > 1 || made->solos.moves.count;
    add_all(scratch, &request.bits, &of->state_bits);
    add_all(scratch, &request.bits, &of->input_bits);
    add_all(scratch, &request.bits, &of->starter_bits);
    request.hints = aig_flatten(of->blaster->graph, scratch, asked);
    add_ties(scratch, of->blaster->graph, local, &request.ties);
    add_all(scratch, &request.hints, &of->initial);
    bit_order order = order_bits(scratch, &request);
    made->space = space_new(arena, of->blaster, &order);
    arena_close(scratch);

    made->bdds = made->space->bdds;
    made->sets = bdd_roots(made->bdds, arena, SET_COUNT);
    return made;
}

symbolic_system *system_with_bit(symbolic_system *base, arena *arena, bdd initial, bdd step)
{
    netlist *widened = arena_copy(arena, base->netlist, sizeof *widened);
    uint32_t pair = base->space->pair_of.items[widened->bit_count++];
    symbolic_system made = {.arena = arena,
                            .netlist = widened,
                            .space = base->space,
                            .bdds = base->bdds,
                            .is_unconstrained = base->is_unconstrained,
                            .sets = bdd_roots(base->bdds, arena, SET_COUNT),
                            .has_initial = true,
                            .has_fair_states = base->has_fair_states};
    bdd *sets = made.sets->items;
    sets[INITIAL] = bdd_and(made.bdds, system_initial(base), initial);
    sets[INITIAL_WITH_STARTERS] = base->sets->items[INITIAL_WITH_STARTERS];
    sets[FAIR_STATES] = base->sets->items[FAIR_STATES];
    made.relation = relation_narrow(system_relation(base), arena, &(bdd_vec){&step, 1, 1},
                                    &(index_vec){&pair, 1, 1});
    return arena_copy(arena, &made, sizeof made);
}

/* ---- Building on demand ---- */

static void close_arena(void *resource)
{
    arena_close(resource);
}

static void close_unfinished(void *resource)
{
    symbolic_system *system = resource;
    arena_close(system->unfinished);
    system->unfinished = NULL;
}

/* What a stop leaves half built must not keep its diagrams alive. */
static arena *begin_building(symbolic_system *system)
{
    close_unfinished(system);
    arena_defer(system->arena, close_unfinished, system);
    return system->unfinished = arena_open(system->space->budget);
}

static void end_building(symbolic_system *system)
{
    arena_defer(system->arena, close_arena, system->unfinished);
    system->unfinished = NULL;
}

bdd system_initial(symbolic_system *system)
{
    bdd *sets = system->sets->items;
    if (!system->has_initial) {
        arena *scratch = arena_open_scratch(system->space->budget);
        index_vec starters = space_pairs(system->space, scratch, &system->netlist->starter_bits);
        sets[INITIAL_WITH_STARTERS] = space_conjoin(system->space, &system->netlist->initial);
        sets[INITIAL] =
            space_forget(system->space, sets[INITIAL_WITH_STARTERS], BDD_TRUE, &starters);
        system->has_initial = true;
        arena_close(scratch);
    }
    return sets[INITIAL];
}

const relation *system_relation(symbolic_system *system)
{
    if (!system->relation) {
        system->space->budget->progress = (progress){.phase = BUILDING_RELATION};
        relation *made = relation_new(system->space, begin_building(system),
                                      &system->netlist->state_bits, &system->moves, &system->solos);
        relation_add_shortcuts(made, &system->shortcuts);
        system->relation = made;
        end_building(system);
    }
    return system->relation;
}

const fair_graph *system_fair_graph(symbolic_system *system)
{
    if (!system->fair_graph) {
        const relation *steps = system_relation(system);
        system->fair_graph =
            fair_graph_new(begin_building(system), steps, &system->netlist->fairness);
        end_building(system);
    }
    return system->fair_graph;
}

static closure *from_initial(symbolic_system *system, closure_kind kind)
{
    const relation *steps = system_relation(system);
    return closure_new(system->arena, steps, FORWARD, system_initial(system), BDD_TRUE, kind);
}

static closure *system_layers(symbolic_system *system)
{
    if (!system->layers)
        system->layers = from_initial(system, CLOSURE_LAYERED);
    return system->layers;
}

closure *system_reach(symbolic_system *system)
{
    if (!system->reach)
        system->reach = relation_saturates(system_relation(system))
                            ? from_initial(system, CLOSURE_FASTEST)
                            : system_layers(system);
    system->space->budget->progress.phase = "finding the reachable states";
    return system->reach;
}

/* ---- Questions ---- */

bdd system_care(const symbolic_system *system)
{
    return system->reach && system->reach->is_complete ? closure_states(system->reach) : BDD_TRUE;
}

void system_run_with_care(symbolic_system *system, job_function *job, void *argument)
{
    closure *reach = system_reach(system);
    underdog careless = {0};
    while (!reach->is_complete) {
        if (!underdog_is_due(&careless, reach->spent, ODDS_OVER_CARELESS))
            closure_advance(reach);
        else if (underdog_run(&careless, system->space, job, argument))
            return;
    }
    system->space->budget->progress.phase = "computing fixpoints";
    bdd_frame frame = bdd_enter(system->bdds);
    job(argument);
    bdd_leave(system->bdds, frame, BDD_FALSE);
}

bdd system_fair_states(symbolic_system *system)
{
    if (!system->has_fair_states) {
        bdd care = system_care(system);
        bdd fair = system->is_unconstrained ? care : fair_globally(system_fair_graph(system), care);
        system->sets->items[FAIR_STATES] = fair == care ? BDD_TRUE : fair;
        system->has_fair_states = true;
    }
    return system->sets->items[FAIR_STATES];
}

bdd system_step_sources(symbolic_system *system, arena *arena, bdd condition,
                        const relation **steps)
{
    *steps = relation_narrow(system_relation(system), arena, &(bdd_vec){&condition, 1, 1},
                             &(index_vec){0});
    return relation_step(*steps, BACKWARD, BDD_TRUE);
}

static closure *from_goal(symbolic_system *system, arena *arena, bdd goal, closure_kind kind)
{
    bdd care = system_care(system);
    return closure_new(arena, system->relation, BACKWARD, bdd_and(system->bdds, goal, care), care,
                       kind);
}

goal_search system_search(symbolic_system *system, arena *arena, bdd goal)
{
    if (!bdd_intersects(system->bdds, goal, system_care(system)))
        return (goal_search){false};
    closure *reach = system_reach(system);
    closure *backward =
        from_goal(system, arena, goal, reach->rings ? CLOSURE_LAYERED : CLOSURE_FASTEST);
    return (goal_search){closures_meet(reach, backward, ODDS_OVER_BACKWARD), backward};
}

path *system_shortest_run(symbolic_system *system, const goal_search *search)
{
    system->space->budget->progress.phase = "finding a shortest run";
    closure *backward = search->backward;
    if (!backward->rings) {
        backward = from_goal(system, backward->arena, closure_seeds(backward), CLOSURE_LAYERED);
        closures_meet(system_layers(system), backward, ODDS_ONCE_REACHED);
    }
    path *run = path_new(backward->arena, system->relation, system_initial(system));
    path_add_meeting(run, system->layers, backward);
    return run;
}

trace *system_trace(symbolic_system *system, arena *results, const path *along)
{
    const space *space = system->space;
    arena *scratch = arena_open_scratch(space->budget);
    bool *first = along->positions.items[0];
    bdd start = relation_state(system_relation(system), first);
    system_initial(system);
    bdd_satisfy(system->bdds,
                bdd_and(system->bdds, system->sets->items[INITIAL_WITH_STARTERS], start), first);

    bit_run run = {.loop = along->loop};
    uint32_t bits = system->netlist->blaster->bit_count;
    vec_each (position, &along->positions) {
        bool *values = arena_array(scratch, bool, bits);
        for (uint32_t pair = 0; pair < space->bit_of.count; pair++)
            if (space->bit_of.items[pair] < bits)
                values[space->bit_of.items[pair]] = (*position)[bdd_current(pair)];
        vec_push(scratch, &run.positions, values);
    }
    trace *made = unfold_run(results, system->netlist, &run);
    arena_close(scratch);
    return made;
}
