/* One cone of a circuit as diagrams, with what has been learnt of it. All of it is built on demand.
 */
#pragma once

#include "engine/symbolic/fair.h"

typedef struct {
    arena *arena;
    const netlist *netlist;
    space *space;
    bdd_manager *bdds;
    move_vec moves;
    solo_set solos;
    shortcut_set shortcuts;
    bool is_unconstrained; /* every state has a fair path */

    bdd_vec *sets;
    bool has_initial, has_fair_states;
    arena *unfinished; /* holds what is being built, until that ends */
    const relation *relation;
    const fair_graph *fair_graph;
    closure *reach;
    closure *layers; /* from the initial states too; the same closure if that is layered */
} symbolic_system;

/* `asked` are the literals that questions will be about, which guide the variable order. */
symbolic_system *system_new(arena *arena, const netlist *of, const literal_vec *asked,
                            const variable_order *wanted);

/* The system with one more state bit, the netlist's first free one, which has a pair already. Each
 * initial state and each step must allow it just one value. It lasts no longer than `base`. */
symbolic_system *system_with_bit(symbolic_system *base, arena *arena, bdd initial, bdd step);

bdd system_initial(symbolic_system *system);
const relation *system_relation(symbolic_system *system);
const fair_graph *system_fair_graph(symbolic_system *system);
closure *system_reach(symbolic_system *system);

/* A set that holds the reachable states and is closed under steps: just those once they are known.
 * Whatever is computed need be right only there. */
bdd system_care(const symbolic_system *system);

/* Runs `job` to its end. The reachable states make most jobs far cheaper but can be the harder
 * thing, so the search for them takes turns with attempts at the job. */
void system_run_with_care(symbolic_system *system, job_function *job, void *argument);

/* The states with a fair path. For jobs as above. */
bdd system_fair_states(symbolic_system *system);

/* The states that a step leaves which meets `condition`. Sets `*steps` to those steps. */
bdd system_step_sources(symbolic_system *system, arena *arena, bdd condition,
                        const relation **steps);

/* Whether a run reaches `goal`. The search lasts as long as `arena`, for the sake of the next call.
 */
typedef struct {
    bool is_reached;
    closure *backward;
} goal_search;

goal_search system_search(symbolic_system *system, arena *arena, bdd goal);

/* A shortest run to the goal of a search that reached it. */
path *system_shortest_run(symbolic_system *system, const goal_search *search);

/* The trace of the whole circuit that goes along the path. */
trace *system_trace(symbolic_system *system, arena *results, const path *along);
